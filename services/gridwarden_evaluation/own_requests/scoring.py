"""From a file of requests to their grades, on a stack started for the purpose."""

import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from gridwarden_evaluation.harness import model_server, store
from gridwarden_evaluation.harness.setups import Setup
from gridwarden_evaluation.harness.stack import running
from gridwarden_evaluation.own_requests.grading import Graded, grade_all
from gridwarden_evaluation.own_requests.labels import Labelled
from gridwarden_runtime.clock import system_clock


async def score(
    requests: Sequence[Labelled],
    source: store.Source,
    setup: Setup,
    server: Mapping[str, Any],
    advance: Callable[[], None],
) -> list[Graded]:
    now, graded = system_clock(), []
    with tempfile.TemporaryDirectory(prefix="gridwarden-eval-") as folder:
        await store.prepare(Path(folder), source, max(each.now or now for each in requests))
        async with running(Path(folder), setup, server) as stack:
            await model_server.require(stack)
            async for each in grade_all(stack, requests, now):
                graded.append(each)
                advance()
    return graded
