"""The reader's stages, in order."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from gridwarden_contracts import times
from gridwarden_contracts.api import MAX_MESSAGE_CHARS
from gridwarden_contracts.catalogue import Catalogue
from gridwarden_contracts.reading import Reading
from gridwarden_contracts.tools import WHITELIST
from gridwarden_governance.reading import objections
from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.objections import ObjectionError
from gridwarden_governance.reading.phrases import read_phrases
from gridwarden_governance.reading.phrases.elements import Network
from gridwarden_governance.reading.requests.conversation import (
    Memory,
    chosen_option,
    confirms,
    recall,
)
from gridwarden_governance.reading.requests.drafts import Setting
from gridwarden_governance.reading.requests.parts import read_parts
from gridwarden_governance.reading.sentences.injections import without_injections
from gridwarden_governance.reading.sentences.senses import settle
from gridwarden_governance.reading.times.timeline import Timeline
from gridwarden_governance.reading.verdicts.steps import OUT_OF_YEARS
from gridwarden_governance.reading.verdicts.verdict import verdict
from gridwarden_governance.reading.words import vocabulary
from gridwarden_governance.reading.words.kinds import IDLE
from gridwarden_governance.reading.words.lexicon import Lexicon
from gridwarden_governance.reading.words.tokens import has
from gridwarden_runtime.errors import InvalidInputError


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
        setting = Setting(Timeline(minute, self._zone), self._series, self._network, Notes())
        try:
            if len(message) > MAX_MESSAGE_CHARS:
                text = f"A message can be at most {MAX_MESSAGE_CHARS} characters long."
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
        if (
            options
            and has(words, "no")
            and all(w.kind in ("no", "comma", "stop", *IDLE) for w in words)
        ):
            raise objections.question(
                "not_understood", "Nothing was run. Please put it another way."
            )
        if has(words, "cancel") and len(words) < 4 and not has(words, "series", "study"):
            raise objections.refusal(
                "cancelled", "Nothing was run. To withdraw a proposal, reject it."
            )
        tokens = read_phrases(words, self._network)
        tokens = without_injections(tokens, setting.notes)
        topic = memory.drafts[-1].family if memory.drafts else ""
        settled = settle(tokens, topic)
        return verdict(read_parts(tokens, settled, topic, memory, setting), settled, setting)

    def _confirmed(self, memory: Memory, asked: bool, setting: Setting) -> Reading:
        if asked or memory.open_at is not None:
            return verdict(list(memory.drafts), [], setting)
        if any(d.tool in WHITELIST and WHITELIST[d.tool].side_effect for d in memory.drafts):
            raise objections.approval_in_chat()
        raise objections.refusal("out_of_scope", f"No question is open. {objections.ABILITIES}")
