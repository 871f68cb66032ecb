"""Wraps what a piece rules out in `denied` tokens."""

from dataclasses import replace

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.sentences.pieces import Piece
from gridwarden_governance.reading.words.kinds import LINES, MEANING, SUBJECT, TIME
from gridwarden_governance.reading.words.tokens import Token, has, is_strange, values

_DENIABLE = MEANING | {"run", "number", "stored", "simulate", "foreign", "qualifier", "grain"}
# How many idle words a negation passes to reach what it denies.
_REACH = 4


def deny(piece: Piece, notes: Notes) -> Piece:
    return replace(piece, tokens=_spare_lines(_negate(piece.tokens, notes)))


def denied(tokens: list[Token]) -> list[Token]:
    return [token.value for token in tokens if token.kind == "denied"]


def _negate(tokens: list[Token], notes: Notes) -> list[Token]:
    result: list[Token] = []
    named = has(tokens, *SUBJECT)
    # In "lines 2 to 5 except 4 out" the last word is not denied.
    spares = any(t.kind == "negation" and t.value == "except" for t in tokens)
    reach, caught = -1, ""
    for token in tokens:
        sort = "time" if token.kind in TIME else "thing"
        if token.kind == "negation":
            reach, caught = _REACH, ""
        elif reach >= 0 and token.kind in _DENIABLE:
            governed = caught == sort if caught else sort == "thing" or reach == _REACH
            # In "not wind the solar" the article opens what is wanted.
            free = token.kind == "metric" or (token.kind == "outage" and spares)
            if governed and not free and not _opens(token, result, caught):
                token, caught = Token("denied", token), sort
            else:
                reach = -1
        elif caught and token.value != "or":
            reach = -1
        elif reach >= 0 and not caught:
            notes.doubt("negation", named and is_strange(token))
            reach -= 1
        result.append(token)
    return result


def _opens(token: Token, before: list[Token], caught: str) -> bool:
    if not caught or token.lead != "the" or before[-1].kind != "denied":
        return False
    return before[-1].value.kind not in ("run", "simulate", "foreign")


def _spare_lines(tokens: list[Token]) -> list[Token]:
    """ "Line 4 stays in" denies line 4 to the list of outages."""
    if "back" not in values(tokens, "restore") or not has(tokens, *LINES, "number", "numbers"):
        return tokens
    if has(tokens, "outage"):
        return tokens
    return [
        Token("denied", token) if token.kind in ("lines", "number", "numbers") else token
        for token in tokens
        if token.kind != "restore"
    ]
