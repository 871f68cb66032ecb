"""One bare call: httpx to an empty FastAPI route in another process, on a kept connection."""

import asyncio
import socket
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import httpx
from fastapi import FastAPI

app = FastAPI(openapi_url=None)


@app.get("/")
async def empty() -> None:
    return None


class Yardstick:
    def __init__(self, http: httpx.AsyncClient) -> None:
        self._http = http

    async def calls_ms(self, count: int) -> list[float]:
        durations = []
        for _ in range(count):
            start = time.perf_counter()
            (await self._http.get("/")).raise_for_status()
            durations.append((time.perf_counter() - start) * 1000)
        return durations


@asynccontextmanager
async def serving() -> AsyncIterator[Yardstick]:
    # A socket that listens already queues the first call until the server is up.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        options = ("--fd", str(listener.fileno()), "--log-level", "error")
        server = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "uvicorn", f"{__name__}:app", *options),
            pass_fds=(listener.fileno(),),
        )
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        try:
            async with httpx.AsyncClient(base_url=url, timeout=120, trust_env=False) as http:
                yardstick = Yardstick(http)
                await yardstick.calls_ms(50)
                yield yardstick
        finally:
            server.kill()
            await server.wait()
