"""For several governance replicas."""

import math
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from gridwarden_runtime.errors import InvalidInputError, UnavailableError

TIMEOUT_S = 3

_ADD = "redis.call('SADD', KEYS[1], ARGV[1]) return redis.call('PEXPIRE', KEYS[1], ARGV[2])"
_CLAIM = """
if redis.call('SISMEMBER', KEYS[1], ARGV[1]) == 1 then return redis.call('DEL', KEYS[1]) end
return 0"""
_COUNT = """
local total = redis.call('INCR', KEYS[1])
redis.call('PEXPIRE', KEYS[1], ARGV[1])
return total"""


class InRedis:
    def __init__(self, url: str) -> None:
        try:
            pool = BlockingConnectionPool.from_url(
                url,
                decode_responses=True,
                timeout=TIMEOUT_S,
                socket_timeout=TIMEOUT_S,
                socket_connect_timeout=TIMEOUT_S,
                # One retry replaces a connection that a restart closed. A repeated take or
                # claim finds nothing, so it fails closed.
                retry=Retry(NoBackoff(), 1),
            )
        except ValueError:
            raise InvalidInputError(
                "The Redis URL must start with redis:// or rediss://."
            ) from None
        self._redis = Redis.from_pool(pool)

    async def put(self, key: str, value: str, ttl_s: float) -> None:
        await self._command("SET", _own(key), value, "PX", _ms(ttl_s))

    async def take(self, key: str) -> str | None:
        value: str | None = await self._command("GETDEL", _own(key))
        return value

    async def add_member(self, key: str, member: str, ttl_s: float) -> None:
        await self._command("EVAL", _ADD, 1, _own(key), member, _ms(ttl_s))

    async def claim(self, key: str, member: str) -> bool:
        return bool(await self._command("EVAL", _CLAIM, 1, _own(key), member))

    async def count(self, key: str, ttl_s: float) -> int:
        return int(await self._command("EVAL", _COUNT, 1, _own(key), _ms(ttl_s)))

    async def ping(self) -> None:
        await self._command("PING")

    async def close(self) -> None:
        await self._redis.aclose()

    async def _command(self, *words: str | int) -> Any:
        try:
            return await self._redis.execute_command(*words)  # type: ignore[no-untyped-call]
        except (RedisError, OSError) as error:
            raise UnavailableError(
                "Redis cannot be reached, so nothing runs.", code="redis_unavailable"
            ) from error


def _own(key: str) -> str:
    return f"gridwarden:{key}"


def _ms(seconds: float) -> int:
    return max(1, math.ceil(seconds * 1000))
