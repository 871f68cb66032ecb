"""For one governance process. No method awaits, which is what makes each atomic."""

import time
from typing import Any

_PURGE_INTERVAL_S = 10


class InMemory:
    def __init__(self) -> None:
        self._entries: dict[str, tuple[float, Any]] = {}
        self._purged_at = time.monotonic()

    async def put(self, key: str, value: str, ttl_s: float) -> None:
        self._set(key, value, ttl_s)

    async def take(self, key: str) -> str | None:
        value: str | None = self._get(key, None)
        self._entries.pop(key, None)
        return value

    async def add_member(self, key: str, member: str, ttl_s: float) -> None:
        members = self._get(key, set())
        members.add(member)
        self._set(key, members, ttl_s)

    async def claim(self, key: str, member: str) -> bool:
        return member in self._get(key, ()) and bool(self._entries.pop(key))

    async def count(self, key: str, ttl_s: float) -> int:
        total: int = self._get(key, 0) + 1
        self._set(key, total, ttl_s)
        return total

    async def ping(self) -> None:
        pass

    async def close(self) -> None:
        self._entries.clear()

    def _get(self, key: str, default: Any) -> Any:
        expiry, value = self._entries.get(key, (0, None))
        return value if expiry > time.monotonic() else default

    def _set(self, key: str, value: Any, ttl_s: float) -> None:
        now = time.monotonic()
        if now - self._purged_at > _PURGE_INTERVAL_S:
            self._entries = {key: entry for key, entry in self._entries.items() if entry[0] > now}
            self._purged_at = now
        self._entries[key] = (now + ttl_s, value)
