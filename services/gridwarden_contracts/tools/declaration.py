"""The shape of a tool's declaration, and the argument types that tools share."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from functools import cached_property
from typing import Annotated, Any

from pydantic import BaseModel, PlainSerializer, PlainValidator, ValidationInfo, WithJsonSchema
from pydantic_core import PydanticCustomError

from gridwarden_contracts import times
from gridwarden_contracts.base import Closed, JsonObject

_DAY = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
_CLOCK = r"[T ][0-9]{2}:[0-9]{2}(:[0-9]{2}(\.0{1,6})?)?( ?(Z|[+-][0-9]{2}:[0-5][0-9]))?"


class Arguments(Closed):
    def to_json(self) -> JsonObject:
        return self.model_dump(mode="json", exclude_none=True)


@dataclass(frozen=True)
class Tool:
    name: str
    title: str
    description: str
    arguments: type[Arguments]
    result: type[BaseModel]
    # What an approved call stores. Empty for a tool without side effects.
    stores: str = ""

    @cached_property
    def schema(self) -> JsonObject:
        return self.arguments.model_json_schema()

    @property
    def side_effect(self) -> bool:
        return bool(self.stores)

    def validate(self, args: JsonObject, zone: tzinfo) -> Arguments:
        """Raises pydantic's ValidationError. Times without an offset are read in `zone`."""
        return self.arguments.model_validate(args, context={"zone": zone})


def _parse(value: Any, pattern: str, form: str) -> datetime:
    if not isinstance(value, str) or not re.fullmatch(pattern, value):
        raise PydanticCustomError("time_format", "must be written as {form}", {"form": form})
    try:
        parsed = datetime.fromisoformat(value[:11] + value[11:].replace(" ", ""))
    except ValueError:
        raise PydanticCustomError("time_impossible", "is not a real date or time") from None
    if not times.FIRST_YEAR <= parsed.year <= times.LAST_YEAR:
        raise PydanticCustomError("time_impossible", "is outside the supported years")
    return parsed


def _place(parsed: datetime, info: ValidationInfo) -> datetime:
    zone: tzinfo = (info.context or {}).get("zone", UTC)
    if parsed.tzinfo:
        return times.local(parsed, zone)
    match times.occurrences(parsed, zone):
        case [instant]:
            return instant
        case []:
            raise PydanticCustomError("time_skipped", "does not exist: the clocks skip that hour")
        case both:
            choices = [instant.isoformat() for instant in both]
            raise PydanticCustomError(
                "time_repeated", "occurs twice: the clocks go back", {"choices": choices}
            )


def _instant(value: Any, info: ValidationInfo) -> datetime:
    return _place(_parse(value, _DAY + _CLOCK, "YYYY-MM-DD HH:MM"), info)


def _boundary(value: Any, info: ValidationInfo) -> datetime:
    return _place(_parse(value, f"{_DAY}({_CLOCK})?", "YYYY-MM-DD HH:MM"), info)


def _day(value: Any) -> date:
    return _parse(value, _DAY, "YYYY-MM-DD").date()


_AS_TEXT = PlainSerializer(lambda value: value.isoformat(), return_type=str, when_used="json")
_DATE_TIME = WithJsonSchema({"type": "string", "format": "date-time"})

Instant = Annotated[datetime, PlainValidator(_instant), _AS_TEXT, _DATE_TIME]
# The edge of a window, where a bare date means its midnight.
Boundary = Annotated[datetime, PlainValidator(_boundary), _AS_TEXT, _DATE_TIME]
Day = Annotated[
    date, PlainValidator(_day), _AS_TEXT, WithJsonSchema({"type": "string", "format": "date"})
]
