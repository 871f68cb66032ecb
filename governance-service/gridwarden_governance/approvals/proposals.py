"""Stored proposals.

    draft ─► pending ─► approved ─► executed | failed | stale
      └─────────┴─► expired | rejected

A draft is not on the audit trail yet, and is offered to nobody. Each move is one conditional
update, so that of two replicas only one makes it.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, TypeAlias

from pydantic import AwareDatetime
from sqlalchemy import insert, select, update

from gridwarden_contracts.base import Frozen, JsonObject
from gridwarden_contracts.replies import Approval, Planner
from gridwarden_contracts.tools import WHITELIST
from gridwarden_governance.tables import proposals
from gridwarden_runtime.database import Database

Status: TypeAlias = Literal[
    "draft", "pending", "approved", "executed", "failed", "rejected", "expired", "stale"
]


class Proposal(Frozen):
    proposal_id: str
    session_id: str
    run_id: str
    call_id: str
    proposed_by: str
    planner: Planner
    tool: str
    args: JsonObject
    description: str
    # The network, input data and policy that it was made under.
    basis: dict[str, str]
    expires_at: AwareDatetime
    status: Status = "draft"
    decided_by: str | None = None
    decided_at: AwareDatetime | None = None
    # The run that the decision started.
    decided_in: str | None = None
    end_recorded: bool = False

    def as_approval(self, token: str | None) -> Approval:
        stores = WHITELIST[self.tool].stores or "nothing"
        return Approval.model_validate({**dict(self), "token": token, "stores": stores})

    def names(self) -> dict[str, Any]:
        """The fields that tie an event to this proposal."""
        return self.model_dump(include={"proposal_id", "call_id", "tool", "args"})


class Proposals:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, proposal: Proposal) -> None:
        async with self._database.write() as connection:
            await connection.execute(insert(proposals), proposal.model_dump())

    async def get(self, proposal_id: str) -> Proposal | None:
        found = await self._select(proposals.c.proposal_id == proposal_id)
        return found[0][1] if found else None

    async def move(self, proposal: Proposal, status: Status, **changes: Any) -> Proposal | None:
        """None if the proposal has moved on since it was read."""
        statement = update(proposals).where(
            proposals.c.proposal_id == proposal.proposal_id, proposals.c.status == proposal.status
        )
        async with self._database.write() as connection:
            result = await connection.execute(statement.values(status=status, **changes))
        return (
            proposal.model_copy(update={"status": status, **changes}) if result.rowcount else None
        )

    async def unended(self) -> Sequence[Proposal]:
        return [proposal for _, proposal in await self._select(~proposals.c.end_recorded)]

    async def pending(self, now: datetime, after: int | None) -> Sequence[tuple[int, Proposal]]:
        """With the number that each is paged by."""
        found = await self._select(
            ~proposals.c.end_recorded, proposals.c.status == "pending", proposals.c.expires_at > now
        )
        return [(number, proposal) for number, proposal in found if number > (after or 0)]

    async def _select(self, *conditions: Any) -> list[tuple[int, Proposal]]:
        statement = select(proposals).where(*conditions).order_by(proposals.c.number)
        async with self._database.read() as connection:
            rows = (await connection.execute(statement)).mappings()
        return [(row["number"], Proposal(**row)) for row in rows]
