"""Turns a draft into validated calls, or objects to what it lacks."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from gridwarden_contracts import times
from gridwarden_contracts.reading import Option, Step
from gridwarden_contracts.tools import WHITELIST
from gridwarden_contracts.tools.grid import MAX_OUTAGES
from gridwarden_contracts.tools.measurements import MAX_WINDOW
from gridwarden_contracts.tools.notifications import MAX_NOTIFICATIONS
from gridwarden_governance.reading.objections import ObjectionError, invalid_time, question, refusal
from gridwarden_governance.reading.phrases.elements import Network
from gridwarden_governance.reading.requests.drafts import (
    FORECAST_TOOLS,
    SERIES_TOOLS,
    STUDY_TOOLS,
    Draft,
    Setting,
)
from gridwarden_governance.reading.requests.series_names import series_name
from gridwarden_governance.reading.times.timeline import Timeline

_Call = tuple[dict[str, Any], tuple[str, ...]]
_LIMITS = {
    "count": f"I can list from 1 to {MAX_NOTIFICATIONS} notifications.",
    "id": "No notification has that number.",
    "out_of_service_lines": f"A study takes at most {MAX_OUTAGES} lines out of service.",
    "": f"A period can be at most {MAX_WINDOW.days} days long.",
}
OUT_OF_YEARS = f"The year must be from {times.FIRST_YEAR} to {times.LAST_YEAR}."


def steps_of(draft: Draft, setting: Setting) -> list[Step]:
    steps = []
    for args, assumed in _calls(draft, setting):
        try:
            valid = WHITELIST[draft.tool].validate(args, setting.timeline.zone).to_json()
        except ValidationError as error:
            argument = str(next(iter(error.errors()[0]["loc"]), ""))
            if argument in _LIMITS:
                raise refusal("invalid_arguments", _LIMITS[argument]) from None
            raise invalid_time(OUT_OF_YEARS) from None
        steps.append(Step(tool=draft.tool, args=valid, assumed=assumed, asks=draft.asks))
    return steps


def _calls(draft: Draft, setting: Setting) -> Iterator[_Call]:
    timeline, series, network, _ = setting
    if draft.tool in SERIES_TOOLS:
        yield from _series_calls(draft, timeline, series)
    elif draft.tool in STUDY_TOOLS:
        yield _study_call(draft, timeline, network)
    elif draft.tool in FORECAST_TOOLS:
        if draft.tool == "run_forecast" and not draft.when.invalid:
            text = "Which forecast should I run?"
            raise question("missing_argument", text, "load forecast", "security forecast")
        day, assumed = timeline.day(draft.when)
        yield {"day": day.isoformat()}, ("day",) * assumed
    elif draft.tool == "get_topology":
        for kind, name in draft.elements:
            if name and name.lstrip("-").isdigit() and (kind, name) not in network.names:
                _check_exists(kind, (int(name),), network)
            yield {"element": kind, "name": name}, ()
    else:
        yield from _listing_calls(draft)


def _listing_calls(draft: Draft) -> Iterator[_Call]:
    if draft.tool == "get_notification":
        if not draft.ids:
            text = "Which notification? Give its number."
            raise question(
                "missing_argument", text, "the latest notification", "list notifications"
            )
        yield from (({"id": number}, ()) for number in draft.ids)
    elif draft.count is not None:
        yield {"count": draft.count}, ()
    else:
        yield {}, ("count",) * (draft.tool == "list_notifications")


def _series_calls(draft: Draft, timeline: Timeline, series: tuple[str, ...]) -> Iterator[_Call]:
    if draft.when.invalid:
        raise invalid_time(draft.when.invalid)
    names = [series_name(quantity, series) for quantity in draft.quantities]
    start, end, is_assumed = timeline.window(draft.when)
    window = {"start": start.isoformat(), "end": end.isoformat()}
    assumed = tuple(window) * is_assumed
    if draft.tool == "compare_series":
        yield {"series": names[0], "reference": names[-1], **window}, assumed
    else:
        yield from (({"series": name, **window}, assumed) for name in names)


def _study_call(draft: Draft, timeline: Timeline, network: Network) -> _Call:
    args: dict[str, Any] = {}
    if draft.tool == "simulate_with_line_outages":
        args["out_of_service_lines"] = _lines(draft, network)
    when = draft.when
    if draft.tool == "screen_n1" and when.days and when.days.single and not when.start:
        text = "At what time should I screen N-1? Or shall I forecast security for the whole day?"
        raise question("missing_argument", text, "security forecast", "19:00", awaits="hour")
    instant, assumed = timeline.instant(when)
    return {"datetime": instant.isoformat(), **args}, ("datetime",) * (assumed or draft.assumes_now)


def _lines(draft: Draft, network: Network) -> list[int]:
    _check_exists("line", draft.lines, network)
    if () in draft.circuits:
        raise refusal("unknown_element", "The network has no such line between those stations.")
    if draft.circuits:
        raise _which_circuit(draft.circuits[0], network)
    if not draft.lines:
        text = (
            "Which lines should be out of service in the simulation? Give their numbers or names."
        )
        raise question("missing_argument", text, awaits="lines")
    return list(draft.lines)


def _which_circuit(lines: tuple[int, ...], network: Network) -> ObjectionError:
    options = [
        Option(label=f"Line {line} ({network.line_names[line]})", message=f"line {line}")
        for line in lines
    ]
    text = "More than one circuit joins those stations. Which should be out of service?"
    return question("missing_argument", text, *options, "both" if len(lines) == 2 else "all")


def _check_exists(kind: str, numbers: tuple[int, ...], network: Network) -> None:
    known = network.numbers.get(kind, set())
    if not known.issuperset(numbers):
        held = f" Its numbers run from {min(known)} to {max(known)}." if known else ""
        raise refusal("unknown_element", f"The network has no such {kind}.{held}")
