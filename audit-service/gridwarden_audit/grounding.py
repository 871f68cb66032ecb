"""G4 on a recorded reply: each of its quantities comes from its run's results or arguments."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from operator import itemgetter

from gridwarden_audit.chain import Recorded

_NUMBER = re.compile(r"\d\d*(?:,\d{3}(?!\d))*(?:\.\d+)?(?:e[-+]\d+)?")
# Digits that are no quantity: terms of the trade, and where a long stored text was cut.
_TERM = re.compile(r"\b[ND]-1\b")
_CUT = re.compile(r"(?<![\d,.])[\d,.]+…")
_ESCAPE = re.compile(r"\\(?:u....|.)")

_quantity = itemgetter("name", "label", "value", "unit", "element")


def fault(
    reply: Recorded, measures: Mapping[str, Sequence[Recorded]], sources: Sequence[object]
) -> str | None:
    """`measures` are the twin's, by call. `sources` hold the run's other numbers."""
    facts = {fact["id"]: fact for fact in reply["facts"]}
    measured = {(call, *_identity(each)) for call, found in measures.items() for each in found}
    for id_, fact in facts.items():
        if id_.startswith("F") and (fact["call_id"], *_identity(fact)) not in measured:
            return f"fact {id_} is in no result of the run"
        if not _states_its_value(fact):
            return f"fact {id_} is written with another value"
    if commentary := reply["commentary"]:
        for text in sorted((fact["text"] for fact in facts.values()), key=len, reverse=True):
            commentary = commentary.replace(text, "")
        if any(character.isnumeric() for character in commentary):
            return "a number of the model's own in the commentary"
    if reply["type"] == "answer":
        # Stated facts go first, since they nearly always leave nothing to look for in the rest.
        stated = [_parts(facts[id_]) for id_ in reply["sections"]["results"]]
        unexplained = _numbers(reply["text"]) - _numbers([stated, sources])
        if unexplained and unexplained - _numbers(
            [list(map(_parts, facts.values())), reply["sections"]["undone"]]
        ):
            return "a number that is in no result or argument of the run"
    return None


def _identity(measure: Recorded) -> tuple[object, ...]:
    """A fact gives a measure's times on the local clock."""
    time, until = measure["time"], measure["until"]
    return (
        _quantity(measure),
        time and datetime.fromisoformat(time),
        until and datetime.fromisoformat(until),
    )


def _states_its_value(fact: Recorded) -> bool:
    if isinstance(fact["value"], str):
        return True
    first = _NUMBER.search(fact["text"].removeprefix(fact["label"]))
    return first is not None and _value(first[0]) == abs(fact["value"])


def _parts(fact: Recorded) -> tuple[object, ...]:
    # A reply gives whole seconds.
    times = f"{fact['time']} {fact['until']}".replace(".", " ")
    return (*_quantity(fact)[1:], times)


def _numbers(value: object) -> set[float]:
    text = (
        value if isinstance(value, str) else _ESCAPE.sub(" ", json.dumps(value, ensure_ascii=False))
    )
    text = _TERM.sub(" ", text) if "N-1" in text or "D-1" in text else text
    text = _CUT.sub(" ", text) if "…" in text else text
    return set(map(_value, set(_NUMBER.findall(text))))


def _value(number: str) -> float:
    return float(number.replace(",", ""))
