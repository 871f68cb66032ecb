"""Turns a call's summary and validated arguments into the numbered facts of its run."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import Literal

from pydantic import JsonValue

from gridwarden_contracts import series, times
from gridwarden_contracts.base import JsonObject
from gridwarden_contracts.replies import Fact
from gridwarden_contracts.summaries import Measure
from gridwarden_contracts.tools import REGISTRY
from gridwarden_governance.replies import wording
from gridwarden_governance.twin import Known


def number(
    letter: Literal["F", "P"],
    measures: Sequence[Measure],
    call_id: str,
    earlier: Sequence[Fact],
    zone: tzinfo,
) -> list[Fact]:
    first = 1 + sum(fact.id.startswith(letter) for fact in earlier)
    return [
        Fact(
            **{
                **vars(measure),
                "time": measure.time and times.local(measure.time, zone),
                "until": measure.until and times.local(measure.until, zone),
            },
            id=f"{letter}{position}",
            call_id=call_id,
            text=wording.statement(measure, zone),
        )
        for position, measure in enumerate(measures, first)
    ]


def of_arguments(tool: str, args: JsonObject, known: Known | None, zone: tzinfo) -> list[Measure]:
    fields = REGISTRY[tool].arguments.model_fields
    return [
        _argument(name, fields[name].title or name, value, known, zone)
        for name, value in args.items()
    ]


def describe(tool: str, args: JsonObject, known: Known | None, zone: tzinfo) -> str:
    """A validated call in the operator's words."""
    stated = [wording.statement(measure, zone) for measure in of_arguments(tool, args, known, zone)]
    return "; ".join([REGISTRY[tool].title, *(text[0].lower() + text[1:] for text in stated)])


def for_model(fact: Fact, zone: tzinfo) -> str:
    """Leaves out stored text, so that none can instruct a model. A reference still renders it."""
    is_stored_text = isinstance(fact.value, str) and fact.id.startswith("F")
    changes = {
        "element": None,
        "value": "(text)" if is_stored_text else fact.value,
        # The call's arguments give the window already.
        **({"time": None} if fact.until else {}),
    }
    return wording.statement(fact.model_copy(update=changes), zone)


def _argument(
    name: str, label: str, value: JsonValue, known: Known | None, zone: tzinfo
) -> Measure:
    match name, value:
        case "start" | "end" | "datetime", str():
            return Measure(
                name=name, label=label, value=times.show(datetime.fromisoformat(value), zone)
            )
        case "series" | "reference", str() if kind := series.describe(value):
            return Measure(name=name, label=label, value=value, element=kind.label)
        case "out_of_service_lines", list():
            names = known.line_names if known else {}
            named = ", ".join(
                names[line] for line in value if isinstance(line, int) and line in names
            )
            return Measure(
                name=name, label=label, value=", ".join(map(str, value)), element=named or None
            )
        case _:
            return Measure(
                name=name, label=label, value=value if isinstance(value, int) else str(value)
            )
