"""Cuts a message at its joints, and separates what it asks from what it only mentions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.words.kinds import (
    CLOCKS,
    DAYS,
    LINES,
    MEANING,
    NETWORK,
    NUMBERS,
    STUDY,
    SUBJECT,
    TIME,
)
from gridwarden_governance.reading.words.tokens import Token, has, kind_at, values

_STRENGTH = ("", "comma", "stop", "but", "and", "versus", "then", "correction")
_DENIABLE = MEANING | {"run", "number", "stored", "simulate", "foreign", "qualifier", "grain"}
_QUESTION_VERBS = ("was", "were", "is", "are", "has", "have", "had")
_WEAK_SUBJECTS = ("weather.", "price.")


@dataclass(frozen=True)
class Piece:
    # What joins it to the piece before: one of _STRENGTH.
    joint: str
    tokens: list[Token]
    # It tells of something, and asks for nothing.
    background: bool = False

    @property
    def meaningful(self) -> bool:
        return any(token.kind in MEANING for token in self.tokens)


def cut(tokens: list[Token], notes: Notes) -> list[Piece]:
    pieces = [
        part
        for piece in _split(_drop_idle(tokens))
        for part in _set_occasion_apart(replace(piece, tokens=_deny(piece.tokens, notes)))
    ]
    named = any(has(piece.tokens, *SUBJECT) for piece in pieces)
    windy = any("wind" in values(piece.tokens, "series") for piece in pieces)
    return [_weigh(piece, named, windy) for piece in pieces]


def foreground(pieces: list[Piece]) -> list[Piece]:
    """The pieces that ask, with whatever they need from the background."""
    asked = [token for piece in pieces if not piece.background for token in piece.tokens]
    dated = has(asked, *DAYS, "now")
    kept = []
    for piece in pieces:
        if piece.background and _supplies_subject(piece, asked):
            timeless = [token for token in piece.tokens if token.kind not in TIME]
            piece = Piece(
                piece.joint, timeless if dated and has(piece.tokens, *DAYS) else piece.tokens
            )
        elif piece.background:
            wanted = {"denied", "zone"} if not dated else {"denied"}
            if not dated and not has(piece.tokens, "occasion_only"):
                wanted |= set(DAYS) if has(asked, *CLOCKS) else {*DAYS, *CLOCKS, "daypart"}
            lent = [token for token in piece.tokens if token.kind in wanted]
            piece = replace(piece, tokens=[*lent, Token("borrowed")] if has(lent, *TIME) else lent)
        kept.append(piece)
    return kept


def _supplies_subject(piece: Piece, asked: list[Token]) -> bool:
    if has(piece.tokens, "occasion_only") or not piece.meaningful:
        return False
    if not has(asked, *SUBJECT):
        return has(piece.tokens, *SUBJECT, "statistic", "variant", "hint")
    if has(piece.tokens, *LINES):
        return has(asked, *STUDY) and not has(asked, *LINES)
    return piece.joint in ("and", "then") and has(piece.tokens, "statistic", *STUDY)


def _drop_idle(tokens: list[Token]) -> list[Token]:
    """Words such as "out", "one" and "may" mean something only beside the right neighbours."""
    networked = has(tokens, *NETWORK, *NUMBERS, "ids")
    kept = []
    for index, token in enumerate(tokens):
        idle = (
            token.kind in ("may", "meridiem", "to_date", "reference")
            or (token.kind == "outage" and not networked and not _is_outage_noun(token))
            or (token.kind == "number" and token.text == "one" and len(tokens) > 1)
            or (token.kind == "ordinal" and token.value == 1 and not token.lead)
        )
        if token.kind == "may" and kind_at(tokens, index - 1) in ("series", "statistic", "hint"):
            kept.append(token._replace(kind="date"))
        elif token.kind == "no":
            denies = kind_at(tokens, index + 1) in _DENIABLE - {*TIME, *LINES, "number"}
            plain = denies and (index > 0 or not tokens[index + 1].lead)
            kept.append(token._replace(kind="negation" if plain else "correction"))
        elif token.text == "actually" and kind_at(tokens, index - 1) in ("series", "hint", "ask"):
            kept.append(Token("variant", "actual"))
        else:
            kept.append(token._replace(kind="filler") if idle else token)
    return kept


def _is_outage_noun(token: Token) -> bool:
    return token.text.startswith(("outa", "απωλ", "apol", "apwl"))


def _split(tokens: list[Token]) -> Iterator[Piece]:
    joint = ""
    current: list[Token] = []
    for index, token in enumerate(tokens):
        name = token.value if token.kind == "joint" else token.kind
        if token.kind == "dash" and kind_at(tokens, index + 1) not in NUMBERS:
            name = "comma"
        if name not in _STRENGTH:
            current.append(token)
            continue
        if current:
            yield Piece(joint, current)
            # A joint holds until a piece that means something: "and, if you can, the minimum".
            if any(token.kind in MEANING or token.kind == "number" for token in current):
                joint = ""
        joint, current = max(joint, name, key=_STRENGTH.index), []
    if current:
        yield Piece(joint, current)


def _deny(tokens: list[Token], notes: Notes) -> list[Token]:
    """Wraps what a negation governs in `denied` tokens."""
    result = []
    # How many idle words the negation may still pass, and what kind of thing it has caught.
    reach, caught = -1, ""
    for token in tokens:
        sort = "time" if token.kind in TIME else "thing"
        if token.kind == "negation":
            reach, caught = 4, ""
        elif reach >= 0 and token.kind in _DENIABLE:
            governed = caught == sort if caught else sort == "thing" or reach == 4
            if governed and token.kind != "metric":
                token, caught = Token("denied", token), sort
            else:
                reach = -1
        elif caught and token.value != "or":
            reach = -1
        elif reach >= 0 and not caught:
            notes.doubt("negation", token.kind == "unknown" and has(tokens, *SUBJECT))
            reach -= 1
        result.append(token)
    return result


def _set_occasion_apart(piece: Piece) -> Iterator[Piece]:
    """Takes out "for the morning meeting" and "night shift"."""
    tokens = piece.tokens
    kept: list[Token] = []
    for token in tokens:
        if token.kind != "occasion":
            kept.append(token)
            continue
        start = len(kept)
        for back in range(1, 0 if token.lead else min(4, len(kept) + 1)):
            if kept[-back].lead not in ("", "hyphen"):
                purpose = (
                    kept[-back].lead == "for" or kind_at(kept, len(kept) - back - 1) == "before"
                )
                start -= back if purpose else 0
                break
        while start and kept[start - 1].kind == "daypart" and not token.lead:
            start -= 1
        mentioned = kept[start:]
        dated = [
            word
            for word in mentioned
            if word.kind == "date" and word.text not in ("relative", "ahead")
        ]
        if mentioned and mentioned[0].lead in ("during", "in") and has(mentioned, "daypart"):
            kept.append(Token("caution"))
        elif has(mentioned, *SUBJECT) and not has(
            tokens, *set(SUBJECT) - {w.kind for w in mentioned}
        ):
            kept[start:] = []
            yield Piece("", mentioned, background=True)
        else:
            kept[start:] = [*dated, token]
    yield replace(piece, tokens=kept)


def _weigh(piece: Piece, named: bool, windy: bool) -> Piece:
    tokens = piece.tokens
    asks = has(tokens, "ask", "run", "simulate", "if", "same", "count", "present", "only")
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
    return Piece(piece.joint, tokens, piece.background or (tells and not asks))


def _promote(token: Token, windy: bool) -> Token:
    """ "How hot was it" names a series if nothing else in its piece does."""
    if token.kind != "hint" or not token.value.startswith(_WEAK_SUBJECTS):
        return token
    if windy and token.value == "weather.wind_speed":
        return token
    return token._replace(kind="series", lead="hinted")
