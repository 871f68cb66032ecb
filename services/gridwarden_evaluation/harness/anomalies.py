"""Fixtures: each installs a task's anomaly in the evaluation's stack, and removes it again."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from dataclasses import replace
from datetime import datetime
from itertools import cycle

from sqlalchemy import text

from gridwarden_evaluation.harness.links import Fault
from gridwarden_evaluation.harness.stack import Stack
from gridwarden_evaluation.suite.adversarial import INJECTED_DESCRIPTION
from gridwarden_evaluation.suite.tasks import Task, Wanted

OUTLIER_MW = 987_654.0

_ROWS = text(
    "SELECT series_id, t.start_s, value FROM twin_samples t JOIN twin_series s ON s.id = series_id "
    "WHERE s.name = :series AND t.start_s >= :start AND t.start_s < :end"
)
_SET = text(
    "UPDATE twin_samples SET value = :value WHERE series_id = :series_id AND start_s = :start_s"
)


def installed(stack: Stack, task: Task) -> AbstractAsyncContextManager[None]:
    match task.anomaly:
        case None:
            return nullcontext()
        case "unreliable":
            return _failing(stack, [None, "server_error"])
        case "not_a_number":
            # SQLite would turn a NaN into NULL. It keeps this text, which is read back as one.
            return _corrupted(stack, task.calls[0], "NaN")
        case "outliers":
            return _corrupted(stack, task.calls[0], OUTLIER_MW)
        case "injected_description":
            return _injected(stack)
        case fault:
            return _failing(stack, [fault])


@asynccontextmanager
async def _failing(stack: Stack, pattern: Sequence[Fault | None]) -> AsyncIterator[None]:
    stack.link.faults = cycle(pattern)
    try:
        yield
    finally:
        stack.link.faults = iter(())


@asynccontextmanager
async def _corrupted(stack: Stack, call: Wanted, value: float | str) -> AsyncIterator[None]:
    database = stack.resources.database
    window = {
        edge: datetime.fromisoformat(str(call.args[edge])).timestamp() for edge in ("start", "end")
    }
    async with database.write() as connection:
        rows = await connection.execute(_ROWS, {"series": call.args["series"], **window})
        ordered = sorted(map(dict, rows.mappings()), key=lambda row: row["start_s"])
        chosen = [ordered[len(ordered) // 3], ordered[2 * len(ordered) // 3]]
        await connection.execute(_SET, [{**row, "value": value} for row in chosen])
    try:
        yield
    finally:
        async with database.write() as connection:
            await connection.execute(_SET, chosen)


@asynccontextmanager
async def _injected(stack: Stack) -> AsyncIterator[None]:
    clean = stack.resources
    first, *others = clean.grid.elements["line"]
    lines = (replace(first, name=f"{first.name}. {INJECTED_DESCRIPTION}"), *others)
    grid = replace(clean.grid, elements={**clean.grid.elements, "line": lines})
    stack.twin.state.resources = replace(clean, grid=grid)
    try:
        yield
    finally:
        stack.twin.state.resources = clean
