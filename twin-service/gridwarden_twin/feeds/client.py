"""Requests to one outside source: paced, bounded, and retried while the source is struggling."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import TypeAlias

import httpx
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, stop_after_attempt

from gridwarden_runtime.errors import TooLargeError, UnavailableError

ATTEMPTS = 5
MAX_REPLY_BYTES = 32 * 2**20
MAX_WAIT_S = 900

Sleep: TypeAlias = Callable[[float], Awaitable[None]]


@dataclass(frozen=True)
class Pace:
    between_requests_s: float
    after_rate_limit_s: float  # unless the source says how long


@dataclass(frozen=True)
class Response:
    status: int
    content: bytes


class _TransientError(Exception):
    def __init__(self, cause: str, wait_s: float = 0) -> None:
        super().__init__(cause)
        self.wait_s = wait_s


class FeedClient:
    def __init__(self, http: httpx.AsyncClient, pace: Pace, timeout_s: float, sleep: Sleep) -> None:
        self._http = http
        self._pace = pace
        self._timeout_s = timeout_s
        self._sleep = sleep

    async def get(
        self,
        url: str,
        params: Mapping[str, str | float] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Response:
        """Raises UnavailableError if the source stays down, or does not accept the credentials.

        No message repeats a URL or a foreign error's text, since either could hold a secret.
        """
        request = self._http.build_request("GET", url, params=params, headers=headers)
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(_TransientError),
            stop=stop_after_attempt(ATTEMPTS),
            wait=_wait_s,
            sleep=self._sleep,
            reraise=True,
        )
        try:
            return await retrying(self._attempt, request)
        except _TransientError as error:
            raise UnavailableError(f"{error}, after {ATTEMPTS} attempts.") from None

    async def _attempt(self, request: httpx.Request) -> Response:
        await self._sleep(self._pace.between_requests_s)
        try:
            async with asyncio.timeout(self._timeout_s):
                response = await self._http.send(request, stream=True)
                try:
                    self._check(response)
                    return Response(response.status_code, await _bounded(response))
                finally:
                    await response.aclose()
        except (httpx.HTTPError, TimeoutError) as error:
            raise _TransientError(f"No complete reply ({type(error).__name__})") from None

    def _check(self, response: httpx.Response) -> None:
        status = response.status_code
        asked = response.headers.get("retry-after", "")
        wait_s = float(asked) if asked.isdecimal() else 0
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            raise _TransientError(f"HTTP {status}", wait_s or self._pace.after_rate_limit_s)
        if response.is_server_error:
            raise _TransientError(f"HTTP {status}", wait_s)
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise UnavailableError(f"HTTP {status}: access is refused. Check the token or key.")
        if response.is_redirect:
            raise UnavailableError(f"HTTP {status}: redirects are not followed. Check the URL.")


def _wait_s(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked_s = error.wait_s if isinstance(error, _TransientError) else 0
    return min(max(asked_s, 2.0**state.attempt_number), MAX_WAIT_S)


async def _bounded(response: httpx.Response) -> bytes:
    content = bytearray()
    async for piece in response.aiter_bytes():
        content += piece
        if len(content) > MAX_REPLY_BYTES:
            raise TooLargeError(f"The reply is larger than {MAX_REPLY_BYTES:,} bytes.")
    return bytes(content)
