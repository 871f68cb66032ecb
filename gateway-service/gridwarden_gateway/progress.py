"""A run as server-sent events: its progress, then its reply or its problem."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from http import HTTPStatus
from typing import Any

from fastapi.responses import StreamingResponse

from gridwarden_contracts.api import Progress
from gridwarden_contracts.problems import Problem
from gridwarden_contracts.replies import Reply
from gridwarden_runtime.errors import GridwardenError

EVENT_STREAM = "text/event-stream"
# Proxies close a connection that stays silent while a model thinks.
HEARTBEAT_S = 15

# A run outlives a client that has gone, until its end is on the trail.
_running: set[asyncio.Task[Reply]] = set()


async def stream(
    answer: Callable[[Callable[[Progress], None]], Coroutine[Any, Any, Reply]],
) -> StreamingResponse:
    """What fails before the run has opened is an HTTP error, as on any other route."""
    steps: asyncio.Queue[Progress | None] = asyncio.Queue()
    run = asyncio.create_task(answer(steps.put_nowait))
    _running.add(run)
    run.add_done_callback(_running.discard)
    run.add_done_callback(lambda _: steps.put_nowait(None))
    if (first := await steps.get()) is None:
        run.result()
    return StreamingResponse(
        _events(first, steps, run),
        media_type=EVENT_STREAM,
        headers={"cache-control": "no-store", "x-accel-buffering": "no"},
    )


async def _events(
    step: Progress | None, steps: asyncio.Queue[Progress | None], run: asyncio.Task[Reply]
) -> AsyncIterator[str]:
    while step:
        yield _event("progress", step)
        while True:
            try:
                step = await asyncio.wait_for(steps.get(), HEARTBEAT_S)
                break
            except TimeoutError:
                yield ": working\n\n"
    try:
        yield _event("reply", run.result())
    except GridwardenError as error:
        title = HTTPStatus(error.status).phrase
        problem = Problem(title=title, status=error.status, code=error.code, detail=error.detail)
        yield _event("problem", problem)


def _event(name: str, data: Progress | Reply | Problem) -> str:
    return f"event: {name}\ndata: {data.model_dump_json()}\n\n"
