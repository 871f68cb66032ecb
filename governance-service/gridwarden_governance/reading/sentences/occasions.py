"""Sets aside who asks and what for: "Eleni needs", "for the morning meeting"."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from gridwarden_governance.reading.sentences.pieces import Piece
from gridwarden_governance.reading.words.kinds import (
    SUBJECT,
)
from gridwarden_governance.reading.words.tokens import Token, has, kind_at

_NAMING_PEOPLE = (
    "series",
    "outage",
    "study",
    "variant",
    "station",
    "country",
    "capital",
    "qualifier",
)
_RELAYING = ("need", "want", "ask", "requeste", "requesti", "requires")
_OF_THE_ASKER = ("station", "country", "capital", "qualifier", "unknown", "caution", "daypart")


def without_occasions(pieces: list[Piece]) -> list[Piece]:
    return [part for piece in pieces for part in _set_occasion_apart(_without_asker(piece))]


def _without_asker(piece: Piece) -> Piece:
    """In "Eleni from Patra needs the load" the place is hers."""
    tokens = piece.tokens
    asks = next(
        (i for i, t in enumerate(tokens) if t.kind == "ask" and t.text.startswith(_RELAYING)), 0
    )
    kept = [
        token
        for token in tokens[:asks]
        if token.kind not in _OF_THE_ASKER
        or (token.lead in ("in", "at", "for", "on") and token is tokens[0])
    ]
    return replace(piece, tokens=kept + tokens[asks:]) if has(tokens[asks:], *SUBJECT) else piece


def _set_occasion_apart(piece: Piece) -> Iterator[Piece]:
    """Takes out "for the morning meeting" and "night shift"."""
    kept: list[Token] = []
    kinds = Counter(token.kind for token in piece.tokens)
    subjects = kinds.keys() & set(SUBJECT)
    for token in piece.tokens:
        if _times_an_occasion(kept, token, kinds):
            continue
        if token.kind != "occasion":
            kept.append(token)
            continue
        start = len(kept) if token.lead else _occasion_start(kept)
        if token.value == "people" and not token.lead and has(kept[-1:], *_NAMING_PEOPLE):
            kept[-1:] = [token]
            continue
        mentioned = kept[start:]
        if mentioned and mentioned[0].lead in ("during", "in") and has(mentioned, "daypart"):
            kept.append(Token("caution"))
        elif has(mentioned, *SUBJECT) and subjects <= {word.kind for word in mentioned}:
            del kept[start:]
            yield Piece("", mentioned, background=True)
        else:
            dated = [word for word in mentioned if word.kind == "date" and not word.text]
            kept[start:] = [*dated, token]
    yield replace(piece, tokens=kept)


def _times_an_occasion(before: list[Token], token: Token, kinds: Counter[str]) -> bool:
    """ "The meeting at 10:00", where the request needs no such time or has its own."""
    if not before or before[-1].kind != "occasion" or token.kind not in ("date", "clock"):
        return False
    needless = token.kind == "clock" and token.lead == "at" and kinds["series"] > 0
    return needless or (kinds[token.kind] > 1 and token.lead in ("on", "at", "of", ""))


def _occasion_start(before: list[Token]) -> int:
    start = len(before)
    for back in range(1, min(4, len(before) + 1)):
        if before[-back].lead not in ("", "hyphen"):
            deadline = kind_at(before, len(before) - back - 1) in ("before", "after")
            start -= back if before[-back].lead == "for" or deadline else 0
            break
    while start and before[start - 1].kind == "daypart":
        start -= 1
    return start
