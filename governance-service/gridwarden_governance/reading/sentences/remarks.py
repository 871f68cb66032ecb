"""Finds the remarks that name a subject or a time, beside a request that has its own."""

from dataclasses import replace

from gridwarden_governance.reading.sentences.pieces import Piece
from gridwarden_governance.reading.times.dates import Written
from gridwarden_governance.reading.words.kinds import (
    CLOCKS,
    DAYS,
    LINES,
    MEANING,
    SUBJECT,
)
from gridwarden_governance.reading.words.tokens import Token, has, values

ASKING = ("ask", "run", "simulate", "if", "same", "count", "present", "only", "instead")
_SUBORDINATING = ("after", "since", "given")
_CASUAL = ("near", "ahead", "weekday", "this", "next")


def set_remarks_apart(pieces: list[Piece]) -> list[Piece]:
    if any(has(piece.tokens, *SUBJECT) and any(map(_is_written, piece.tokens)) for piece in pieces):
        pieces = [_as_small_talk(piece) for piece in pieces]
    if any(map(_stands_alone, pieces)):
        pieces = [replace(p, background=True) if _is_remark(p) else p for p in pieces]
    return _set_preamble_apart(pieces)


def _stands_alone(piece: Piece) -> bool:
    tokens = piece.tokens
    dated = any(map(_is_written, tokens)) or has(tokens, "ids", "how_many")
    told = piece.background or "aside" in values(tokens, "narration")
    return not told and has(tokens, *SUBJECT) and (dated or has(tokens, "ask"))


def _is_remark(piece: Piece) -> bool:
    """ "Lots of alarms tonight", beside a request that is complete without it."""
    tokens = piece.tokens
    if any(map(_is_written, tokens)) or has(tokens, *CLOCKS):
        return False
    if "aside" in values(tokens, "narration"):
        return has(tokens, *SUBJECT)
    adds = piece.joint in ("and", "then", "versus", "correction") or has(tokens, "also")
    asks = has(tokens, *ASKING, "denied", "statistic", "describe", "last", "ids", "how_many")
    commented = "comment" in values(tokens, "filler") and has(tokens, *SUBJECT)
    return commented and not (adds or asks)


def _is_written(token: Token) -> bool:
    return token.kind == "date" and isinstance(token.value, Written) and bool(token.value.year)


def _as_small_talk(piece: Piece) -> Piece:
    """Beside a request with its own date, "they want it by Friday" gives no time."""
    tokens = piece.tokens
    meaning = [token for token in tokens if token.kind in MEANING]
    casual = all(
        token.kind in ("daypart", "now")
        or (token.kind == "date" and token.text.startswith(_CASUAL))
        for token in meaning
    )
    late = any(token.lead == "by" for token in meaning) or has(tokens, "all")
    adds = piece.joint in ("and", "then", "versus", "correction") or has(tokens, "also", "instead")
    chatty = has(tokens, "unknown", "occasion") and all(t.kind == "date" for t in meaning)
    if meaning and casual and (late or chatty) and not adds:
        return Piece(piece.joint, [*tokens, Token("occasion_only")], background=True)
    return piece


def _set_preamble_apart(pieces: list[Piece]) -> list[Piece]:
    """In "big solar day apparently, what was the lowest load?" only the question asks."""
    for index, piece in enumerate(pieces):
        if piece.background or not has(piece.tokens, *SUBJECT):
            continue
        asks = has(piece.tokens, *ASKING, "statistic", "study")
        if (asks or has(piece.tokens, *DAYS)) and piece.joint in ("comma", "stop", "but"):
            earlier = [
                replace(one, background=True) if _is_preamble(one.tokens, asks) else one
                for one in pieces[:index]
            ]
            return earlier + pieces[index:]
        if not _is_preamble(piece.tokens, True):
            break
    return pieces


def _is_preamble(tokens: list[Token], before_a_question: bool) -> bool:
    named = next((i for i, token in enumerate(tokens) if token.kind in SUBJECT), None)
    if named is not None and (tokens[0].lead == "with" or tokens[0].kind in _SUBORDINATING):
        return before_a_question and not has(tokens, "study", "ask", "run")
    if before_a_question and any(t.value == "verb" and t.text.endswith("ed") for t in tokens[1:]):
        return not has(tokens, *ASKING)
    argued = has(tokens, "statistic", "study", "notification", *LINES, "denied")
    if argued or (has(tokens, *ASKING) and named is not None):
        return False
    chatty = sum(token.kind in ("unknown", "filler", "occasion") for token in tokens) > 1
    # What follows the subject says something of it: "the temperature does not matter".
    said = named is not None and has(tokens[named:], "negation", "unknown")
    return (chatty and before_a_question) or (said and not has(tokens, *DAYS))
