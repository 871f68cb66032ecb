"""Separates what a message asks from what it only mentions."""

from collections.abc import Iterator
from dataclasses import replace

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.sentences.pieces import Piece
from gridwarden_governance.reading.words.kinds import (
    CLOCKS,
    DAYS,
    LINES,
    NOTIFICATIONS,
    STUDY,
    SUBJECT,
    TIME,
)
from gridwarden_governance.reading.words.tokens import Token, has, kind_at, values

_ASKING = ("ask", "run", "simulate", "if", "same", "count", "present", "only", "instead")
_QUESTION_VERBS = ("was", "were", "is", "are", "has", "have", "had")
_HINTED_SUBJECTS = ("weather.", "price.")


def weigh(pieces: list[Piece]) -> list[Piece]:
    """Marks the pieces that tell of something and ask for nothing."""
    pieces = [part for piece in pieces for part in _set_occasion_apart(piece)]
    named = any(has(piece.tokens, *SUBJECT) for piece in pieces)
    windy = any("wind" in values(piece.tokens, "series") for piece in pieces)
    pieces = [_weigh(piece, named, windy) for piece in pieces]
    return _set_preamble_apart(pieces)


def foreground(pieces: list[Piece], notes: Notes) -> list[Piece]:
    """The pieces that ask, with whatever they need from the background."""
    asked = list({t.kind: t for p in pieces if not p.background for t in p.tokens}.values())
    dated = has(asked, *DAYS, "now")
    kept, begun, rivalled = [], False, False
    for piece in pieces:
        tokens = piece.tokens
        if not piece.background:
            begun |= has(tokens, *SUBJECT)
            if has(tokens, "series"):
                # Nothing shows that this series is the one that is asked for.
                rivalled = not has(tokens, *_ASKING, "statistic", *DAYS)
            rivalled &= not has(tokens, *DAYS)
        elif _supplies_subject(piece, asked):
            timeless = [token for token in tokens if token.kind not in TIME]
            piece = Piece(piece.joint, timeless if dated and has(tokens, *DAYS) else tokens)
        else:
            # "The load on 3 March. It has to be the forecast."
            afterthought = begun and has(tokens, "variant") and not has(tokens, *SUBJECT)
            notes.doubt("afterthought", afterthought and not has(asked, "variant", *STUDY))
            notes.doubt("rival subject", rivalled and has(tokens, "series"))
            lent = [token for token in tokens if token.kind in _wanted(piece, asked)]
            piece = replace(
                piece,
                tokens=[*lent, Token("borrowed", has(lent, *CLOCKS))] if has(lent, *TIME) else lent,
            )
        kept.append(piece)
    return kept


def _wanted(piece: Piece, asked: list[Token]) -> set[str]:
    wanted = {"denied"}
    if has(asked, "notification") and not has(asked, "ids", "how_many", "number"):
        wanted |= {"ids", "how_many"}
    if has(piece.tokens, "occasion_only"):
        return wanted
    if not has(asked, *DAYS, "now"):
        wanted |= {"zone", *DAYS}
    if not has(asked, *CLOCKS, "now") and (not has(asked, *DAYS) or has(asked, "that_time")):
        wanted |= {"zone", *CLOCKS, "daypart"}
    return wanted


def _supplies_subject(piece: Piece, asked: list[Token]) -> bool:
    tokens = piece.tokens
    if has(tokens, "occasion_only") or not piece.meaningful:
        return False
    if not has(asked, *SUBJECT):
        return has(tokens, *SUBJECT, "statistic", "variant", "hint")
    if has(tokens, *LINES):
        return has(asked, *STUDY) and (not has(asked, *LINES) or piece.joint == "and")
    if has(tokens, "ids"):
        return has(asked, *NOTIFICATIONS) and not has(asked, "ids", "how_many")
    return piece.joint in ("and", "then") and has(tokens, "statistic", *STUDY)


def _set_occasion_apart(piece: Piece) -> Iterator[Piece]:
    """Takes out "for the morning meeting" and "night shift"."""
    kept: list[Token] = []
    subjects = {token.kind for token in piece.tokens} & set(SUBJECT)
    for token in piece.tokens:
        if token.kind != "occasion":
            kept.append(token)
            continue
        start = len(kept) if token.lead else _occasion_start(kept)
        if (
            token.value == "people"
            and not token.lead
            and has(kept[-1:], "series", "outage", "study", "variant")
        ):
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


def _weigh(piece: Piece, named: bool, windy: bool) -> Piece:
    tokens = piece.tokens
    opens_with_verb = kind_at(tokens, 0) == "narration" and tokens[0].text in _QUESTION_VERBS
    tells = has(tokens, "narration") and not (opens_with_verb and has(tokens, *SUBJECT))
    if not has(tokens, *SUBJECT) and (not named or has(tokens, "ask", "statistic")):
        tokens = [_promote(token, windy) for token in tokens]
    occasion = has(tokens, "occasion") and not has(tokens, *SUBJECT, "statistic", *DAYS)
    deadline = not has(tokens, *SUBJECT) and any(
        token.kind == "clock" and token.lead == "by" for token in tokens
    )
    if deadline or (occasion and has(tokens, *TIME)):
        return Piece(piece.joint, [*tokens, Token("occasion_only")], background=True)
    return Piece(piece.joint, tokens, piece.background or (tells and not has(tokens, *_ASKING)))


def _promote(token: Token, windy: bool) -> Token:
    """ "How hot was it" names a series if nothing else in its piece does."""
    if token.kind != "hint" or not token.value.startswith(_HINTED_SUBJECTS):
        return token
    if windy and token.value == "weather.wind_speed":
        return token
    return token._replace(kind="series", lead="hinted")


def _set_preamble_apart(pieces: list[Piece]) -> list[Piece]:
    """In "big solar day apparently, what was the lowest load?" only the question asks."""
    for index, piece in enumerate(pieces):
        if piece.background or not has(piece.tokens, *SUBJECT):
            continue
        if has(piece.tokens, *_ASKING, "statistic") and piece.joint in ("comma", "stop", "but"):
            return [_as_preamble(earlier) for earlier in pieces[:index]] + pieces[index:]
        if not _as_preamble(piece).background:
            break
    return pieces


def _as_preamble(piece: Piece) -> Piece:
    tokens = piece.tokens
    chatty = sum(token.kind in ("unknown", "filler", "occasion") for token in tokens) > 1
    argued = has(tokens, "statistic", "study", "notification", *LINES, "denied")
    asks = has(tokens, *_ASKING) and has(tokens, *SUBJECT)
    return replace(piece, background=True) if chatty and not (argued or asks) else piece
