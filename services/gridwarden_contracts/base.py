"""The base of every value that crosses a service boundary."""

from typing import TypeAlias

from pydantic import BaseModel, ConfigDict, JsonValue

JsonObject: TypeAlias = dict[str, JsonValue]


class Frozen(BaseModel):
    """Ignores unknown fields, so that replicas of two releases can talk during an upgrade."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Closed(BaseModel):
    """Refuses unknown fields. For whatever a user or a model writes."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, extra="forbid")
