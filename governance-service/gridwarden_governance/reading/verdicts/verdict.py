"""Decides whether a reading is sure, unsure or objected."""

from contextlib import suppress
from dataclasses import replace

from gridwarden_contracts.reading import Objection, Reading, Step
from gridwarden_governance.reading.notes import RESTATED
from gridwarden_governance.reading.objections import ObjectionError, too_many_requests
from gridwarden_governance.reading.requests.conversation import Memory, calls_of
from gridwarden_governance.reading.requests.drafts import Draft, Setting
from gridwarden_governance.reading.sentences.clauses import MAX_REQUESTS
from gridwarden_governance.reading.verdicts import guesses
from gridwarden_governance.reading.verdicts.alternatives import alternatives
from gridwarden_governance.reading.verdicts.steps import steps_of
from gridwarden_governance.reading.words.tokens import Token


def verdict(drafts: list[Draft], tokens: list[Token], setting: Setting) -> Reading:
    notes = setting.notes
    memory = Memory(tuple(drafts), guessed=not notes.clear)
    steps: list[Step] = []
    for index, draft in enumerate(drafts):
        try:
            steps += steps_of(draft, setting)
        except ObjectionError as error:
            return _objected(error.objection, replace(memory, open_at=index, awaits=error.awaits))
    steps = _merged(steps)
    if len(steps) == 1:
        notes.doubts[:] = [doubt for doubt in notes.doubts if doubt != RESTATED]
        memory = replace(memory, guessed=not notes.clear)
    if len(steps) > MAX_REQUESTS:
        raise too_many_requests()
    if steps and notes.qualified:
        return _objected(guesses.cannot_narrow(steps), memory)
    # Among several calls a model could pair one's series with another's day.
    if steps and (notes.doubts or (notes.hesitant and len(steps) > 1)):
        return _objected(
            guesses.not_understood(steps, _others(drafts, tokens, setting), notes.doubts), memory
        )
    sure = bool(steps) and notes.clear
    return Reading(
        certainty="sure" if sure else "unsure",
        steps=tuple(steps),
        # No more than the guess: a small model chooses badly, so real choices go to the operator.
        candidates=guesses.candidates_of(steps),
        objection=None if sure else guesses.not_understood(steps),
        left_out=tuple(dict.fromkeys(notes.left_out)),
        memory=replace(memory, calls=calls_of(steps)).to_json(),
    )


def _objected(objection: Objection, memory: Memory) -> Reading:
    return Reading(certainty="objected", objection=objection, memory=memory.to_json())


def _others(drafts: list[Draft], tokens: list[Token], setting: Setting) -> list[Step]:
    steps: list[Step] = []
    for draft in dict.fromkeys(alternatives(drafts, tokens, setting.timeline)):
        with suppress(ObjectionError):
            steps += steps_of(draft, setting)
    return _merged(steps)


def _merged(steps: list[Step]) -> list[Step]:
    """One step for each distinct call, with everything that was asked of it."""
    merged: dict[str, Step] = {}
    for step in steps:
        key = f"{step.tool} {step.args}"
        if key in merged:
            asks = tuple(dict.fromkeys((*merged[key].asks, *step.asks)))
            step = step.model_copy(update={"asks": asks})
        merged[key] = step
    return list(merged.values())
