"""What the earlier turns leave for this one: the last request, and any open question."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter, ValidationError

from gridwarden_contracts.base import JsonObject
from gridwarden_contracts.reading import Option, Reading, Step
from gridwarden_governance.reading.requests.drafts import Draft
from gridwarden_governance.reading.words.kinds import IDLE, MEANING
from gridwarden_governance.reading.words.tokens import Token, has, values

_VERSION = 1
# Turns that leave the request before them standing.
_DIGRESSIONS = ("out_of_scope", "approval_in_chat")


@dataclass(frozen=True)
class Memory:
    drafts: tuple[Draft, ...] = ()
    # The draft that the open question is about.
    open_at: int | None = None
    # What a bare number would be in its answer.
    awaits: str = ""
    # The drafts are a guess that the operator has not confirmed.
    guessed: bool = False
    # The calls that were read, to tell whether others ran in their place.
    calls: tuple[tuple[str, JsonObject], ...] = ()

    def to_json(self) -> JsonObject:
        state = _MEMORY.dump_python(self, mode="json", exclude_defaults=True)
        return {"version": _VERSION, "state": state}


_MEMORY = TypeAdapter(Memory)


def calls_of(steps: Sequence[Step]) -> tuple[tuple[str, JsonObject], ...]:
    return tuple((step.tool, step.args) for step in steps)


def recall(earlier: Sequence[Reading], zone: ZoneInfo) -> tuple[Memory, tuple[Option, ...]]:
    """The request to build on, and the options of a question that is still open."""
    for age, reading in enumerate(reversed(earlier)):
        memory = _stored(reading)
        if reading.steps and (memory is None or memory.calls != calls_of(reading.steps)):
            return Memory(tuple(Draft.of(step, zone) for step in reading.steps)), ()
        if memory and memory.drafts:
            options = reading.objection.options if reading.objection and not age else ()
            return _pinned(memory, reading, zone), options
        if not reading.objection or reading.objection.code not in _DIGRESSIONS:
            # The operator may be building on what was not understood, so what is older is unsafe.
            older, _ = recall(earlier[: len(earlier) - age - 1], zone)
            return replace(older, guessed=True, open_at=None), ()
    return Memory(), ()


def _stored(reading: Reading) -> Memory | None:
    if reading.memory.get("version") != _VERSION:
        return None
    try:
        return _MEMORY.validate_python(reading.memory.get("state"))
    except ValidationError:
        return None


def _pinned(memory: Memory, reading: Reading, zone: ZoneInfo) -> Memory:
    """ "An hour later" follows the time that ran, not the "now" or the shift that gave it."""
    if len(memory.drafts) != len(reading.steps) or memory.guessed:
        return memory
    drafts = tuple(
        replace(draft, when=Draft.of(step, zone).when)
        if draft.when.now or draft.when.shift
        else draft
        for draft, step in zip(memory.drafts, reading.steps, strict=True)
    )
    return replace(memory, drafts=drafts)


def confirms(tokens: list[Token]) -> bool:
    return has(tokens, "yes") and all(
        token.kind in ("yes", *IDLE, "comma", "stop", "run", "this", "only") or token.text == "one"
        for token in tokens
    )


def chosen_option(tokens: list[Token], options: tuple[Option, ...], awaits: str) -> Option | None:
    """The option that "the second", "2" or, where there is only one, "yes" points at."""
    if len(options) == 1 and confirms(tokens):
        return options[0]
    words = [token for token in tokens if token.text != "one" or len(tokens) == 1]
    if any(token.kind in MEANING or token.kind in ("negation", "no", "month") for token in words):
        return None
    places = values(words, "ordinal") + [len(options)] * has(words, "last")
    if not awaits and not any(option.message.startswith("line ") for option in options):
        places += values(words, "number")
    # "The 2nd" may as well answer "which day?".
    dated = any(option.message == "today" for option in options)
    if len(places) != 1 or not 1 <= places[0] <= len(options):
        return None
    return None if dated and any(t.text[:1].isdigit() for t in words) else options[places[0] - 1]
