"""A TCP balancer that shows its traffic to a tap, which may hold it up or cut it off."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from typing import NamedTuple, TypeAlias

from gridwarden_evaluation.servers import HOST, Server

_CHUNK_BYTES = 2**16
# Time for a replica to take up a request whose sender has died since.
_LINGER_S = 1


class Passage(NamedTuple):
    """Bytes that have reached the balancer, and go on once the tap returns."""

    replica: Server
    caller_port: int
    # What the caller has sent since the last reply.
    request: bytes
    # The start of the reply, or None while the request itself is passing.
    reply: bytes | None


# Raises ConnectionError to cut the connection.
Tap: TypeAlias = Callable[[Passage], Awaitable[None]]
_End: TypeAlias = tuple[asyncio.StreamReader, asyncio.StreamWriter]


@asynccontextmanager
async def balancer(replicas: Sequence[Server], tap: Tap) -> AsyncIterator[int]:
    """Yields its port. Like a Kubernetes Service it spreads connections, and repeats no request.

    `replicas` may be filled later.
    """
    connections: set[asyncio.Task[None]] = set()
    turns = cycle((1, -1))

    async def serve(caller: _End) -> None:
        try:
            for replica in replicas[:: next(turns)]:
                with suppress(OSError):
                    called = await asyncio.open_connection(*replica.address)
                    return await _Connection(caller, called, replica, tap).relay()
        finally:
            caller[1].close()

    def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connections.add(task := asyncio.create_task(serve((reader, writer))))
        task.add_done_callback(connections.discard)

    async with await asyncio.start_server(accept, HOST, 0) as listener:
        try:
            yield listener.sockets[0].getsockname()[1]
        finally:
            listener.close()
            await _cancel(*connections)


class _Connection:
    def __init__(self, caller: _End, called: _End, replica: Server, tap: Tap) -> None:
        self._caller, self._called, self._tap = caller, called, tap
        self._passage = Passage(replica, caller[1].get_extra_info("peername")[1], b"", None)
        self._request = b""

    async def relay(self) -> None:
        directions = [asyncio.create_task(self._requests()), asyncio.create_task(self._replies())]
        try:
            done, _ = await asyncio.wait(directions, return_when=asyncio.FIRST_COMPLETED)
            with suppress(OSError):
                done.pop().result()
        finally:
            self._called[1].close()
            await _cancel(*directions)

    async def _requests(self) -> None:
        while chunk := await self._caller[0].read(_CHUNK_BYTES):
            self._request += chunk
            await self._tap(self._passage._replace(request=self._request))
            self._called[1].write(chunk)
            await self._called[1].drain()
        if self._request:
            await asyncio.sleep(_LINGER_S)

    async def _replies(self) -> None:
        while chunk := await self._called[0].read(_CHUNK_BYTES):
            request, self._request = self._request, b""
            if request:
                await self._tap(self._passage._replace(request=request, reply=chunk))
            self._caller[1].write(chunk)
            await self._caller[1].drain()


async def _cancel(*tasks: asyncio.Task[None]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
