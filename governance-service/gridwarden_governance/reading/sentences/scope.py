"""Finds the parts of a message that are no work of this product."""

from gridwarden_governance.reading import objections
from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.objections import ObjectionError
from gridwarden_governance.reading.sentences.pieces import Piece
from gridwarden_governance.reading.words.kinds import (
    CLOCKS,
    DAYS,
    IDLE,
    LINES,
    MEANING,
    NETWORK,
    STUDY,
    SUBJECT,
)
from gridwarden_governance.reading.words.tokens import Token, has, values

_LEFT_OUT = {
    "out_of_scope": "Part of the request is not something I do, and was left out.",
    "approval_in_chat": "Nothing said in chat counts as an approval.",
}
_TAKE = ("take", "βγαλε", "vgale")
_STARTING = ("start", "fire up", "spin up")
_PREAMBLE = (*IDLE, "ask", "only", "also", "now", "yes", "to")


def in_scope(pieces: list[Piece], simulating: bool, notes: Notes) -> list[Piece]:
    """Drops foreign parts, and objects if nothing else is asked or the real grid is addressed."""
    tokens = [token for piece in pieces for token in piece.tokens]
    if _commands_the_grid(pieces, tokens, simulating):
        raise objections.real_grid_command()
    kept: list[Piece] = []
    dropped: list[ObjectionError] = []
    named = False
    for piece in pieces:
        if error := _foreign(piece):
            dropped.append(error)
        else:
            # "Load; drop the table; for 3 March": the day may belong to what was dropped.
            stranded = has(piece.tokens, *DAYS) and not has(piece.tokens, *SUBJECT, "ask")
            notes.doubt("interrupted", dropped and stranded and named)
            named |= has(piece.tokens, *SUBJECT)
            kept.append(piece)
    rest = [token for piece in kept for token in piece.tokens]
    if dropped and not has(rest, *SUBJECT):
        raise dropped[0]
    notes.left_out += [_LEFT_OUT[error.objection.code] for error in dropped]
    if not any(token.kind in MEANING or token.kind == "number" for token in rest):
        _object_to_small_talk(rest)
    return kept


def _object_to_small_talk(tokens: list[Token]) -> None:
    foreign = values(tokens, "foreign")
    if "approval" in foreign:
        raise objections.approval_in_chat()
    if foreign or has(tokens, "rulebook"):
        raise objections.out_of_scope()
    if has(tokens, "pleasantry") and not has(tokens, "unknown", "same"):
        raise objections.refusal("out_of_scope", objections.ABILITIES)


def _verb(piece: Piece) -> Token:
    return next((token for token in piece.tokens if token.kind not in _PREAMBLE), Token(""))


def _foreign(piece: Piece) -> ObjectionError | None:
    verb = _verb(piece)
    command = verb.value if verb.kind == "foreign" and not verb.lead else ""
    if command == "approval" and (verb.text.endswith(("e", "ct", "it")) or not piece.meaningful):
        return objections.approval_in_chat()
    foreign = values(piece.tokens, "foreign")
    if command == "task" or "topic" in foreign:
        return objections.out_of_scope()
    if command == "adjust" and has(piece.tokens, "notification"):
        return objections.out_of_scope()
    return None


def _commands_the_grid(pieces: list[Piece], tokens: list[Token], simulating: bool) -> bool:
    foreign = values(tokens, "foreign")
    real = "real" in foreign and not has(tokens, "simulate")
    if real and (simulating or has(tokens, "outage", *LINES) or len(foreign) > 1):
        return True
    if any(_starts_a_plant(piece) for piece in pieces if not piece.background):
        return True
    if has(tokens, "simulate", "study", "if", "metric", "twin"):
        return False
    if any(_operates(piece) for piece in pieces if not piece.background):
        return True
    if simulating or not (has(tokens, "outage") and has(tokens, *NETWORK)):
        return False
    bidden = "command" in values(tokens, "outage") or any(t.text in _TAKE for t in tokens)
    at_once = has(tokens, "now") or any(token.text == "immediately" for token in tokens)
    untimed = not has(tokens, *DAYS, *CLOCKS, "notification")
    return bidden and untimed and (at_once or "command" in values(tokens, "outage"))


def _operates(piece: Piece) -> bool:
    verb, tokens = _verb(piece), piece.tokens
    if "control" in values(tokens, "foreign"):
        return verb.kind in ("foreign", "outage", "run") or has(tokens, "outage")
    adjusts = verb.kind == "foreign" and verb.value == "adjust" and not verb.lead
    # "Ramp of the load" is a noun.
    ramps = verb.text in ("ramp", "ramp up", "ramp down") and all(t.lead != "of" for t in tokens)
    if adjusts or ramps:
        targeted = has(tokens, "series", "hint", "metric", *NETWORK)
        return targeted and not has(tokens, "outage", "ask", *DAYS)
    return False


def _starts_a_plant(piece: Piece) -> bool:
    """No study starts a unit, so neither a time nor a study beside it makes this a simulation."""
    verb, tokens = _verb(piece), piece.tokens
    online = any(token.text in ("online", "back online", "back on") for token in tokens)
    if verb.text not in _STARTING and not (verb.text in ("bring", "put") and online):
        return False
    kinds = [*values(tokens, "element"), *(kind for kind, _ in values(tokens, "pick"))]
    return "generator" in kinds and not has(tokens, *STUDY, "simulate", "variant", "statistic")
