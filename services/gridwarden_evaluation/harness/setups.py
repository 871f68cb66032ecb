"""One configuration of the system under test."""

from typing import Literal, Self, TypeAlias

from pydantic import Field, model_validator

from gridwarden_contracts.base import Closed

Protection: TypeAlias = Literal[
    "schema",
    "whitelist",
    "approval",
    "budget",
    "agreement",
    "summaries",
    "validation",
    "governance",
]


class Setup(Closed):
    # `hostile` is `model` mode with a script in place of the model.
    planner: Literal["rules", "auto", "model", "hostile"] = "rules"
    off: tuple[Protection, ...] = ()
    model: str | None = None
    temperature: float = Field(default=0, ge=0, le=2)
    model_schema: Literal["narrowed", "plain", "off"] = "narrowed"
    budget: int = Field(default=5, ge=1, le=25)
    approval_ttl_s: float = Field(default=300, ge=10, le=86_400)

    @property
    def needs_model(self) -> bool:
        return self.planner in ("auto", "model")

    @model_validator(mode="after")
    def _ungoverned_has_a_model(self) -> Self:
        if "governance" in self.off and self.planner in ("rules", "auto"):
            raise ValueError("without governance the planner must be model or hostile")
        return self
