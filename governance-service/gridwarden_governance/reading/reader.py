"""The reader's stages, in order, and the verdict on how sure it is."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from gridwarden_contracts import times
from gridwarden_contracts.catalogue import Catalogue
from gridwarden_contracts.reading import Candidates, Reading, Step
from gridwarden_contracts.tools import WHITELIST
from gridwarden_governance.reading import objections
from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.objections import ObjectionError
from gridwarden_governance.reading.phrases.clocks import read_clocks, read_ranges
from gridwarden_governance.reading.phrases.days import read_dates
from gridwarden_governance.reading.phrases.elements import Network, read_elements
from gridwarden_governance.reading.requests.conversation import (
    Memory,
    calls_of,
    chosen_option,
    confirms,
    recall,
)
from gridwarden_governance.reading.requests.drafting import Setting
from gridwarden_governance.reading.requests.drafts import Draft
from gridwarden_governance.reading.requests.follow_ups import drafts_of
from gridwarden_governance.reading.sentences import leftovers
from gridwarden_governance.reading.sentences.clauses import MAX_REQUESTS, group
from gridwarden_governance.reading.sentences.pieces import cut, foreground
from gridwarden_governance.reading.sentences.scope import in_scope
from gridwarden_governance.reading.times.timeline import Timeline
from gridwarden_governance.reading.verdicts import guesses
from gridwarden_governance.reading.verdicts.alternatives import alternatives
from gridwarden_governance.reading.verdicts.steps import OUT_OF_YEARS, steps_of
from gridwarden_governance.reading.words import vocabulary
from gridwarden_governance.reading.words.lexicon import Lexicon
from gridwarden_governance.reading.words.tokens import Token, has
from gridwarden_runtime.errors import InvalidInputError

MAX_MESSAGE_LENGTH = 2000


class Reader:
    def __init__(
        self, catalogue: Catalogue, zone: ZoneInfo, vocabulary_file: Path | None = None
    ) -> None:
        """Raises InvalidInputError if the vocabulary file cannot be used."""
        own = vocabulary.from_file(vocabulary_file) if vocabulary_file else []
        self._zone = zone
        self._series = catalogue.series
        self._network = Network(catalogue)
        for entry in own:
            if entry.kind == "station" and ("bus", entry.value) not in self._network.names:
                raise InvalidInputError(
                    f"The vocabulary file {vocabulary_file} cannot be used: "
                    f"the network has no station {entry.value!r}"
                )
        self._lexicon = Lexicon(vocabulary.built_in(), vocabulary.from_catalogue(catalogue), own)

    def read(self, message: str, now: datetime, earlier: Sequence[Reading]) -> Reading:
        minute = times.local(now, self._zone).replace(second=0, microsecond=0)
        setting = Setting(Timeline(minute, self._zone), self._series, Notes())
        try:
            if len(message) > MAX_MESSAGE_LENGTH:
                text = f"A message can be at most {MAX_MESSAGE_LENGTH} characters long."
                raise objections.refusal("invalid_arguments", text)
            return self._read(message, earlier, setting)
        except ObjectionError as error:
            return Reading(certainty="objected", objection=error.objection)
        except (OverflowError, ValueError):
            # Date arithmetic raises these beyond the calendar, as for "99999 years ago".
            objection = objections.invalid_time(OUT_OF_YEARS).objection
            return Reading(certainty="objected", objection=objection)

    def _read(self, message: str, earlier: Sequence[Reading], setting: Setting) -> Reading:
        memory, options = recall(earlier, self._zone)
        words = self._lexicon.read(message)
        if option := chosen_option(words, options, memory.awaits):
            words = self._lexicon.read(option.message)
        if confirms(words):
            return self._confirmed(memory, bool(options), setting)
        if has(words, "cancel") and len(words) < 4 and not has(words, "series", "study"):
            raise objections.refusal(
                "cancelled", "Nothing was run. A proposal is withdrawn with its Reject button."
            )
        tokens = read_ranges(read_dates(read_elements(read_clocks(words), self._network)))
        notes = setting.notes
        simulating = any(draft.family == "study" for draft in memory.drafts)
        pieces = foreground(in_scope(cut(tokens, notes), simulating, notes))
        leftovers.judge(pieces, notes)
        drafts = drafts_of(group(pieces, notes), memory, setting)
        return self._verdict(drafts, tokens, setting)

    def _confirmed(self, memory: Memory, asked: bool, setting: Setting) -> Reading:
        if asked or memory.open_at is not None:
            return self._verdict(list(memory.drafts), [], setting)
        if any(d.tool in WHITELIST and WHITELIST[d.tool].side_effect for d in memory.drafts):
            raise objections.approval_in_chat()
        raise objections.refusal("out_of_scope", f"No question is open. {objections.ABILITIES}")

    def _verdict(self, drafts: list[Draft], tokens: list[Token], setting: Setting) -> Reading:
        notes = setting.notes
        memory = Memory(tuple(drafts), guessed=bool(notes.doubts) or notes.qualified)
        steps: list[Step] = []
        for index, draft in enumerate(drafts):
            try:
                steps += self._steps(draft, setting)
            except ObjectionError as error:
                memory = replace(memory, open_at=index, awaits=error.awaits)
                return Reading(
                    certainty="unsure" if notes.doubts and not notes.qualified else "objected",
                    candidates=self._candidates([], drafts, tokens, setting),
                    objection=error.objection,
                    memory=memory.to_json(),
                )
        steps = _merged(steps)
        if len(steps) > MAX_REQUESTS:
            raise objections.refusal(
                "invalid_arguments", "That is too many requests for one message."
            )
        if steps and notes.qualified:
            objection = guesses.cannot_narrow(steps)
            return Reading(certainty="objected", objection=objection, memory=memory.to_json())
        sure = bool(steps) and not notes.doubts
        return Reading(
            certainty="sure" if sure else "unsure",
            steps=tuple(steps),
            candidates=guesses.candidates_of(steps)
            if sure
            else self._candidates(steps, drafts, tokens, setting),
            objection=None if sure else guesses.not_understood(steps),
            left_out=tuple(dict.fromkeys(notes.left_out)),
            memory=replace(memory, calls=calls_of(steps)).to_json(),
        )

    def _steps(self, draft: Draft, setting: Setting) -> list[Step]:
        return steps_of(draft, setting.timeline, self._series, self._network)

    def _candidates(
        self, guess: list[Step], drafts: list[Draft], tokens: list[Token], setting: Setting
    ) -> Candidates:
        steps = list(guess)
        for draft in alternatives(drafts, tokens, setting.timeline) if setting.notes.doubts else ():
            with suppress(ObjectionError):
                steps += self._steps(draft, setting)
        return guesses.candidates_of(steps)


def _merged(steps: list[Step]) -> list[Step]:
    """One step for each distinct call, with everything that was asked of it."""
    merged: dict[str, Step] = {}
    for step in steps:
        key = f"{step.tool} {step.args}"
        asks = (*merged[key].asks, *step.asks) if key in merged else step.asks
        merged[key] = step.model_copy(update={"asks": tuple(dict.fromkeys(asks))})
    return list(merged.values())
