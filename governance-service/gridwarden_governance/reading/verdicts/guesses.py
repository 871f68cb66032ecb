"""What a reading that is not sure offers: values for a model, and a question for the operator."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import Any, TypeVar

from gridwarden_contracts.reading import Candidates, Objection, Option, Step, Window
from gridwarden_contracts.series import describe
from gridwarden_governance.reading.objections import ABILITIES

_T = TypeVar("_T")
_MOST_OTHERS = 3
_NO_REASON = "I am not sure that I understood all of that."
_REASONS = {
    "no request": "That may ask for something that I do not do.",
    "unknown word": "A word that I do not know may name a series, a place or a time.",
    "another request": "The message may hold another request, which is best sent on its own.",
    "negation": "I am not sure what you want left out.",
    "correction": "I am not sure what your correction replaces.",
    "number": "I am not sure what one of the numbers stands for.",
    "two times": "The request names more than one time.",
    "tomorrow": "Nothing has been measured for that day yet.",
    "date": "I am not sure which date you mean.",
    "part of the day": "A part of the day has no fixed hours.",
    "run or read": "I am not sure whether to run a new forecast or show the stored one.",
    "add or replace": "I am not sure whether that line adds to the outages or replaces them.",
}
_STUDIES = {
    "simulate_snapshot": "power flow",
    "screen_n1": "N-1 screening",
    "simulate_with_line_outages": "outage simulation",
    "run_load_forecast": "new load forecast",
    "run_security_forecast": "security forecast",
}


def candidates_of(steps: Sequence[Step]) -> Candidates:
    calls: list[dict[str, Any]] = [step.args for step in steps]

    def given(*names: str) -> tuple[Any, ...]:
        return _distinct(args[name] for args in calls for name in names if name in args)

    return Candidates(
        tools=_distinct(step.tool for step in steps),
        series=given("series", "reference"),
        windows=_distinct(Window(start=a["start"], end=a["end"]) for a in calls if "start" in a),
        instants=tuple(map(datetime.fromisoformat, given("datetime"))),
        days=tuple(map(date.fromisoformat, given("day"))),
        line_sets=_distinct(
            tuple(a["out_of_service_lines"]) for a in calls if "out_of_service_lines" in a
        ),
        counts=given("count"),
        ids=given("id"),
        elements=given("element"),
        names=given("name"),
        asks=_distinct(ask for step in steps for ask in step.asks),
    )


def not_understood(
    guess: Sequence[Step], others: Sequence[Step] = (), doubts: Sequence[str] = ()
) -> Objection:
    if not guess:
        text = f"I did not understand that. {ABILITIES}"
        return Objection(type="clarification", code="not_understood", text=text)
    offered = [(step.tool, step.args) for step in guess] if len(guess) == 1 else []
    more = [
        Option(label=_label([step]), message=in_words(step))
        for step in others
        if (step.tool, step.args) not in offered
    ][:_MOST_OTHERS]
    choice = "Is it one of these?" if more else "Is this what you mean?"
    reason = next((_REASONS[doubt] for doubt in doubts if doubt in _REASONS), _NO_REASON)
    text = f"{reason} {choice} If not, rephrase it."
    options = (*_offer(guess), *more)
    return Objection(type="clarification", code="not_understood", text=text, options=options)


def in_words(step: Step) -> str:
    """A request that reads as exactly this call, whatever was said before it."""
    args: dict[str, Any] = step.args
    if "series" in args:
        asks = " and ".join(ask for ask in step.asks if ask in ("max", "min", "mean", "energy"))
        subject = f"{asks} {args['series']}".strip()
        if "reference" in args:
            subject = f"{args['series']} minus {args['reference']}"
        return f"show {subject} from {args['start']} to {args['end']}"
    if "datetime" in args:
        lines = ", ".join(map(str, args.get("out_of_service_lines", ())))
        return (
            f"run {_STUDIES[step.tool]}{f' of lines {lines}' * bool(lines)} at {args['datetime']}"
        )
    if "day" in args:
        return f"run {_STUDIES[step.tool]} for {args['day']}"
    if "id" in args:
        return f"show notification {args['id']}"
    return f"list the last {args['count']} notifications"


def cannot_narrow(guess: Sequence[Step]) -> Objection:
    text = (
        "Part of that request narrows the question in a way that I cannot, such as to a region, "
        "a plant or certain days or hours. Do you want this instead?"
    )
    return Objection(
        type="clarification", code="unsupported_qualifier", text=text, options=_offer(guess)
    )


def _distinct(found: Iterable[_T]) -> tuple[_T, ...]:
    return tuple(dict.fromkeys(found))


def _offer(guess: Sequence[Step]) -> tuple[Option, ...]:
    return (Option(label=_label(guess), message="yes"),)


def _label(steps: Sequence[Step]) -> str:
    label = "; then ".join(_described(step) for step in steps)
    return label[0].upper() + label[1:]


def _described(step: Step) -> str:
    args: dict[str, Any] = step.args
    if "series" in args:
        names = [args[key] for key in ("series", "reference") if key in args]
        labels = [kind.label if (kind := describe(name)) else name for name in names]
        return f"{' against '.join(labels)} from {_time(args['start'])} to {_time(args['end'])}"
    if "datetime" in args:
        lines = ", ".join(map(str, args.get("out_of_service_lines", ())))
        out = f" with line {lines} out of service" if lines else ""
        return f"{_STUDIES[step.tool]} at {_time(args['datetime'])}{out}"
    if "day" in args:
        return f"{_STUDIES[step.tool]} for {args['day']}"
    if "element" in args:
        return f"network model: {args['element']} {args.get('name', '')}".strip()
    if "id" in args:
        return f"notification {args['id']}"
    return f"the newest notifications ({args['count']})" if args else "the stored series"


def _time(instant: str) -> str:
    return f"{instant[:10]} {instant[11:16]} {instant[19:]}"
