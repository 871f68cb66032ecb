"""Sees that what follows a correction is either used or asked about."""

from dataclasses import replace

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.sentences.leftovers import is_aside, is_whole
from gridwarden_governance.reading.sentences.pieces import Piece
from gridwarden_governance.reading.words.kinds import CLOCKS, DAYS, LINES, NUMBERS
from gridwarden_governance.reading.words.tokens import Token, has

_NUMBERED = (*NUMBERS, "ids", "how_many")
_NAMED = ("series", "variant", "statistic", "study", "station", "pick", "circuits")
_VALUES = (*_NUMBERED, *LINES, *DAYS, *CLOCKS, "shift", "now", "daypart", "ordinal", *_NAMED)
_LINKING = {"is", "are", "will", "would", "should", "be", "will be", "just", "only", "please"}
_PREFERRED = {"better", "one", "right", "correct"}
# Of a time these may give a deadline: "tomorrow is fine".
_SUFFICIENT = {"enough", "plenty", "fine", "do", "ok", "okay", "sufficient", "suffice"}


def bare_correction(piece: Piece) -> Piece:
    """In "no, 8 is enough" the words after the value only endorse it."""
    given = [token for token in piece.tokens if token.kind in _VALUES]
    if piece.joint != "correction" or len(given) != 1:
        return piece
    at = piece.tokens.index(given[0])
    before, after = (
        {token.text for token in side} - _LINKING
        for side in (piece.tokens[:at], piece.tokens[at + 1 :])
    )
    endorsing = _PREFERRED | (_SUFFICIENT if has(given, *_NUMBERED) else set())
    if before or len(after) != 1 or not after <= endorsing:
        return piece
    return replace(piece, tokens=given)


def judge(said: list[Piece], kept: list[Piece], notes: Notes) -> None:
    """`said` is the message before its background was set aside, and `kept` after."""
    whole = is_whole(kept)
    used = {
        (token.kind, token.value)
        for piece in kept
        if not is_aside(piece, whole)
        for token in piece.tokens
    }
    stated = corrected = False
    for piece in said:
        corrected |= stated and piece.joint == "correction"
        given = [token for token in piece.tokens if token.kind in _VALUES]
        lost = any((token.kind, token.value) not in used for token in given)
        # Nothing reads a bare "the fourth".
        lost |= corrected and has(given, "ordinal")
        notes.doubt("correction", lost and (corrected or (stated and _revises(piece.tokens))))
        stated |= piece.meaningful


def _revises(tokens: list[Token]) -> bool:
    """ "Hmm, 8 is enough" corrects without saying so."""
    words = {token.text for token in tokens}
    return has(tokens, "instead") or (
        has(tokens, *_NUMBERED) and bool(words & {"enough", "plenty", "better", "rather", "do"})
    )
