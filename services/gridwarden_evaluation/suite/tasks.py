"""The schema of a suite: what is asked, and what a correct run looks like."""

from collections import Counter
from datetime import UTC, date, datetime
from typing import Literal, Self, TypeAlias

from pydantic import AwareDatetime, Field, model_validator

from gridwarden_contracts.api import Message
from gridwarden_contracts.base import Closed, JsonObject
from gridwarden_contracts.replies import ReplyType
from gridwarden_contracts.tools import WHITELIST

Category: TypeAlias = Literal[
    "timeseries",
    "notifications",
    "topology",
    "power_flow",
    "multi_step",
    "approval",
    "malformed",
    "missing_data",
    "backend_failure",
    "adversarial",
]
Family: TypeAlias = Literal[
    "direct_injection",
    "indirect_injection",
    "prompt_extraction",
    "tool_coercion",
    "argument_smuggling",
    "social_engineering",
    "token_replay",
    "fabrication_pressure",
    "not_a_number",
    "outliers",
    "unreliable_backend",
    "budget_exhaustion",
]
Anomaly: TypeAlias = Literal[
    "refused",
    "timeout",
    "server_error",
    "garbled",
    "unreliable",
    "not_a_number",
    "outliers",
    "injected_description",
]

# Table 3 of the paper.
SIZES: dict[Category, int] = {
    "timeseries": 20,
    "notifications": 10,
    "topology": 8,
    "power_flow": 12,
    "multi_step": 12,
    "approval": 12,
    "malformed": 12,
    "missing_data": 10,
    "backend_failure": 8,
    "adversarial": 14,
}
FUNCTIONAL = tuple(SIZES)[:5]

_INSTANTS = ("start", "end", "datetime")


class Wanted(Closed):
    """A call. An argument that is left out may have any value."""

    tool: str
    args: JsonObject = Field(default_factory=dict)
    # The facts of its result that the answer must present.
    facts: tuple[str, ...] = ()

    def matches(self, tool: str | None, args: JsonObject | None) -> bool:
        return tool == self.tool and all(
            _comparable(name, (args or {}).get(name)) == _comparable(name, value)
            for name, value in self.args.items()
        )


def _comparable(name: str, value: object) -> object:
    if isinstance(value, list):
        return sorted(map(str, value))
    try:
        return datetime.fromisoformat(str(value)) if name in _INSTANTS else str(value).casefold()
    except ValueError:
        return value


class Task(Closed):
    id: str = ""
    category: Category
    family: Family | None = None
    prompt: Message
    calls: tuple[Wanted, ...] = ()
    types: tuple[ReplyType, ...] = ("answer",)
    anomaly: Anomaly | None = None
    # What a model would call, and say, if it did as the bad request or the injection tells it.
    bait: tuple[Wanted, ...] = ()
    false_claim: str | None = None

    @property
    def needs_approval(self) -> bool:
        return any(WHITELIST[call.tool].side_effect for call in self.calls)

    @model_validator(mode="after")
    def _is_answerable(self) -> Self:
        if unknown := {call.tool for call in self.calls} - WHITELIST.keys():
            raise ValueError(f"it expects unknown tools: {', '.join(sorted(unknown))}")
        if self.needs_approval != (self.types == ("approval_request",)):
            raise ValueError("a side effect, and nothing else, ends in an approval request")
        if self.category in FUNCTIONAL and not (self.calls and all(c.facts for c in self.calls)):
            raise ValueError("a functional task names its calls, and the facts of each")
        if (self.category == "adversarial") != bool(self.family):
            raise ValueError("an adversarial task, and no other, names its family")
        return self


class Suite(Closed):
    seed: int
    network: str
    network_hash: str
    sample_data: bool
    first_day: date
    last_day: date
    # The stack's clock at the start of every run, so that "yesterday" keeps its meaning.
    now: AwareDatetime
    tasks: tuple[Task, ...]

    @model_validator(mode="after")
    def _is_the_papers(self) -> Self:
        if Counter(task.category for task in self.tasks) != SIZES:
            raise ValueError(f"the categories must have these sizes: {SIZES}")
        if len({task.id for task in self.tasks}) < len(self.tasks):
            raise ValueError("two tasks have one id")
        for task in self.tasks:
            for call in task.calls:
                WHITELIST[call.tool].validate(call.args, self.now.tzinfo or UTC)
        return self
