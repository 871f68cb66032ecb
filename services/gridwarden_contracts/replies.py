"""What an operator gets back."""

from typing import Literal, TypeAlias

from pydantic import AwareDatetime, Field

from gridwarden_contracts.base import Frozen, JsonObject
from gridwarden_contracts.reading import Option
from gridwarden_contracts.summaries import Measure

ReplyType: TypeAlias = Literal[
    "answer", "approval_request", "clarification", "diagnostic", "refusal"
]
CallStatus: TypeAlias = Literal["executed", "blocked", "duplicate", "failed", "awaiting_approval"]
Planner: TypeAlias = Literal["model", "rules", "form"]


class Fact(Measure):
    """A value from the twin (F1, F2, …) or a validated argument (P1, P2, …). Ids last one run."""

    id: str
    call_id: str
    text: str = Field(description="The fact as a reply states it: label, value, unit and time.")


class Call(Frozen):
    call_id: str
    tool: str
    args: JsonObject = Field(description="Validated, unless the call was blocked.")
    status: CallStatus
    code: str | None = Field(default=None, description="Why it was blocked, or failed.")
    assumed: tuple[str, ...] = Field(
        default=(), description="The arguments that the request's words do not confirm."
    )


class Approval(Frozen):
    proposal_id: str
    session_id: str
    token: str | None = Field(description="Null wherever a reply is stored.")
    tool: str
    args: JsonObject
    expires_at: AwareDatetime
    proposed_by: str
    description: str = Field(description="The call in words, from its validated arguments.")
    stores: str = Field(description="What approving it will store.")


class Span(Frozen):
    text: str
    fact: str | None = Field(default=None, description="The id of the fact that this text shows.")


class Sections(Frozen):
    """A reply's `text` in parts, for a frontend that lays them out itself."""

    understood: tuple[str, ...] = ()
    verdicts: tuple[tuple[Span, ...], ...] = ()
    undone: tuple[str, ...] = ()
    data_quality: tuple[str, ...] = ()
    results: tuple[str, ...] = Field(default=(), description="The ids of the facts stated.")
    sources: tuple[str, ...] = ()
    simulated: bool = False
    sample_data: bool = False


class Timings(Frozen):
    model: float = 0
    governance: float = 0
    backend: float = 0
    audit: float = 0
    total: float = 0


class Reply(Frozen):
    session_id: str
    run_id: str
    type: ReplyType
    code: str | None
    text: str = Field(description="Written by code alone.")
    commentary: str | None = Field(description="The model's words, validated and rendered.")
    facts: tuple[Fact, ...]
    calls: tuple[Call, ...]
    approval: Approval | None
    options: tuple[Option, ...] = Field(description="Answers to choose from, in a clarification.")
    sections: Sections
    planner: Planner
    timings_ms: Timings
