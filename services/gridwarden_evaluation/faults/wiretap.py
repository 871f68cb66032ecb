"""Follows approvals through the balancers: a witness that owes nothing to the trail."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from gridwarden_contracts.twin import ToolCall
from gridwarden_evaluation.faults.balancer import Passage

# An approval's steps, in order. Each is a message that can be held.
Moment: TypeAlias = Literal[
    "claimed",  # Redis's word that the token was good, and is now used
    "consuming",  # `approval_consumed`, on its way to the trail
    "consumed",  # the audit service's word that it is stored
    "dispatching",  # the call, on its way to the twin
    "executed",  # the twin's outcome
]

_CLAIM = re.compile(rb"SISMEMBER.*tokens:(\w+)", re.DOTALL)
_CONSUMPTION = re.compile(rb'^POST /events .*"approval_consumed".*"use of (\w+)".*}$', re.DOTALL)
_CALL = re.compile(rb'^POST /calls .*"proposal_id":"(\w+)".*}$', re.DOTALL)


@dataclass
class Held:
    proposal_id: str
    passage: Passage
    is_lost: bool = False
    released: asyncio.Event = field(default_factory=asyncio.Event)


class Wiretap:
    def __init__(self) -> None:
        # Every approved call that governance sent, whatever became of it.
        self.calls: list[ToolCall] = []
        self._claimed: set[str] = set()
        self._reached_twin: set[str] = set()
        self._wanted: dict[Moment, asyncio.Future[Held]] = {}

    async def __call__(self, passage: Passage) -> None:
        if not (recognised := _recognise(passage)):
            return
        moment, proposal_id = recognised
        if moment == "claimed":
            self._claimed.add(proposal_id)
        if moment == "dispatching":
            self.calls.append(ToolCall.model_validate_json(passage.request.split(b"\r\n\r\n")[1]))
        if (wanted := self._wanted.pop(moment, None)) and not wanted.done():
            wanted.set_result(held := Held(proposal_id, passage))
            await held.released.wait()
            if held.is_lost:
                raise ConnectionResetError
        if moment == "dispatching":
            self._reached_twin.add(proposal_id)

    @asynccontextmanager
    async def holding(self, moment: Moment) -> AsyncIterator[Held]:
        """Waits for the next approval to get that far, and holds it there."""
        self._wanted[moment] = wanted = asyncio.get_running_loop().create_future()
        held: Held = await wanted
        try:
            yield held
        finally:
            held.released.set()

    def is_between_claim_and_execution(self, proposal_id: str) -> bool:
        return proposal_id in self._claimed and proposal_id not in self._reached_twin


def _recognise(passage: Passage) -> tuple[Moment, str] | None:
    request, reply = passage.request, passage.reply
    if reply == b":1\r\n" and (found := _CLAIM.search(request)):
        return "claimed", found[1].decode()
    if reply and not reply.startswith(b"HTTP/1.1 2"):
        return None
    if found := _CONSUMPTION.match(request):
        return "consumed" if reply else "consuming", found[1].decode()
    if found := _CALL.match(request):
        return "executed" if reply else "dispatching", found[1].decode()
    return None
