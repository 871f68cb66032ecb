"""Batches that arrive while a commit is under way share the next one. None waits for company."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from gridwarden_contracts.base import JsonObject
from gridwarden_runtime.errors import UnavailableError

MAX_GROUP_BATCHES = 32


class _Waiting(NamedTuple):
    batch: Sequence[JsonObject]
    stored: asyncio.Future[None]


class GroupCommit:
    def __init__(self, commit: Callable[[Sequence[JsonObject]], Awaitable[None]]) -> None:
        """`commit` stores all of its events or none."""
        self._commit = commit
        self._queue: deque[_Waiting] = deque()
        self._writer: asyncio.Task[None] | None = None

    async def add(self, batch: Sequence[JsonObject]) -> None:
        """Returns once the batch is durable. Its events stay together and in order."""
        stored = asyncio.get_running_loop().create_future()
        self._queue.append(_Waiting(batch, stored))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        await stored

    async def _drain(self) -> None:
        while self._queue:
            size = min(len(self._queue), MAX_GROUP_BATCHES)
            await self._write([self._queue.popleft() for _ in range(size)])

    async def _write(self, group: Sequence[_Waiting]) -> None:
        try:
            await self._commit([event for waiting in group for event in waiting.batch])
        except Exception as error:  # noqa: BLE001 - raised again in each caller
            # After a lost connection the commit may have happened, so it is never repeated.
            if len(group) == 1 or isinstance(error, UnavailableError):
                _settle(group, error)
                return
            # One caller's used key must not fail the others.
            for waiting in group:
                await self._write([waiting])
        else:
            _settle(group, None)


def _settle(group: Sequence[_Waiting], error: Exception | None) -> None:
    for _, stored in group:
        if stored.cancelled():
            continue
        if error:
            stored.set_exception(error)
        else:
            stored.set_result(None)
