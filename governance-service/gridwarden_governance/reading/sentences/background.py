"""Separates what a message asks from what it only mentions."""

from dataclasses import replace
from itertools import pairwise

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.sentences.occasions import without_occasions
from gridwarden_governance.reading.sentences.pieces import Piece, is_question
from gridwarden_governance.reading.sentences.remarks import ASKING, set_remarks_apart
from gridwarden_governance.reading.words.kinds import (
    CLOCKS,
    DAYS,
    LINES,
    NOTIFICATIONS,
    STUDY,
    SUBJECT,
    TIME,
)
from gridwarden_governance.reading.words.tokens import Token, has, kind_at, one_of_each, values

_QUESTION_VERBS = ("was", "were", "is", "are", "has", "have", "had")
_HINTED_SUBJECTS = ("weather.", "price.")


def weigh(pieces: list[Piece]) -> list[Piece]:
    """Marks the pieces that tell of something and ask for nothing."""
    pieces = without_occasions(pieces)
    named = any(has(piece.tokens, *SUBJECT) for piece in pieces)
    windy = any("wind" in values(piece.tokens, "series") for piece in pieces)
    pieces = [_weigh(piece, named, windy) for piece in pieces]
    return set_remarks_apart(pieces)


def foreground(pieces: list[Piece], notes: Notes) -> list[Piece]:
    """The pieces that ask, with whatever they need from the background."""
    asked = one_of_each(t for piece in pieces if not piece.background for t in piece.tokens)
    dated = has(asked, *DAYS, "now")
    # "The load was odd. Show it and the temperature."
    referred = any(
        other.joint == "and"
        and has(one.tokens, "ask")
        and not has(one.tokens, *SUBJECT)
        and any(t.text in ("it", "its") for t in one.tokens)
        for one, other in pairwise(pieces)
    )
    kept, begun, rivalled = [], False, False
    for piece in pieces:
        tokens = piece.tokens
        if not piece.background:
            begun |= has(tokens, *SUBJECT)
            if has(tokens, "series"):
                # Nothing shows that this series is the one that is asked for.
                rivalled = not has(tokens, *ASKING, "statistic", *DAYS)
            rivalled &= not has(tokens, *DAYS)
        elif _supplies_subject(piece, asked) or (referred and has(tokens, "series")):
            # What the question says for itself outweighs what was mentioned.
            own = {kind for kind in ("variant", "statistic") if has(asked, kind)}
            own |= {*TIME, "unit", "duration"} if dated and has(tokens, *DAYS) else set()
            piece = Piece(piece.joint, [token for token in tokens if token.kind not in own])
        else:
            # "The load on 3 March. It has to be the forecast."
            tied = begun or (has(tokens, *DAYS) and not dated)
            afterthought = tied and has(tokens, "variant") and not has(tokens, *SUBJECT)
            notes.doubt("afterthought", afterthought and not has(asked, "variant", *STUDY))
            # A line that is said to be out is never dropped from a study in silence.
            notes.doubt(
                "which lines", has(tokens, *LINES) and has(tokens, "outage") and has(asked, *LINES)
            )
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
    timeless = has(asked, "element", "notification", "catalogue") and not has(
        asked, "series", *LINES, *STUDY, "simulate", *CLOCKS
    )
    if timeless or has(piece.tokens, "occasion_only"):
        return wanted
    if "whole" in values(piece.tokens, "that_day") and has(asked, "daypart"):
        wanted.add("that_day")
    if has(asked, "run") and not has(asked, "variant") and not has(piece.tokens, "series"):
        wanted.add("variant")
    # "Tomorrow's forecast, that is 16 October."
    restated = len(piece.tokens) < 4 and any(t.text in ("that", "thats") for t in piece.tokens[:1])
    if restated or not has(asked, *DAYS, "now"):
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
        joins = piece.joint == "and" or (
            has(tokens, "outage") and (tokens[0].lead == "with" or has(asked, "also"))
        )
        return has(asked, *STUDY) and (not has(asked, *LINES) or joins)
    if has(tokens, "ids"):
        return has(asked, *NOTIFICATIONS) and not has(asked, "ids", "how_many")
    return piece.joint in ("and", "then") and has(tokens, "statistic", *STUDY)


def _weigh(piece: Piece, named: bool, windy: bool) -> Piece:
    tokens = piece.tokens
    opens_with_verb = kind_at(tokens, 0) == "narration" and tokens[0].text in _QUESTION_VERBS
    tells = has(tokens, "narration") and not (opens_with_verb and has(tokens, *SUBJECT))
    if not has(tokens, *SUBJECT) and (not named or has(tokens, "ask", "statistic")):
        tokens = [_promote(token, windy) for token in tokens]
    occasion = has(tokens, "occasion") and not has(tokens, *SUBJECT, "statistic", *DAYS)
    deadline = not has(tokens, *SUBJECT) and any(
        token.kind == "clock"
        and (token.lead == "by" or (has(tokens, "before") and has(tokens, "ask")))
        for token in tokens
    )
    if deadline or (occasion and has(tokens, *TIME)):
        return Piece(piece.joint, [*tokens, Token("occasion_only")], background=True)
    # A purpose or a circumstance that follows the request: "... to explain the load".
    trailing = piece.joint == "but" and kind_at(tokens, 0) in ("to", "given")
    trailing &= not has(tokens, *DAYS, *CLOCKS, *LINES)
    asks = any(token.kind in ASKING and token.text != "again" for token in tokens)
    asks |= has(tokens[:1], "comparison", "catalogue") or any(map(is_question, tokens))
    background = piece.background or trailing or (tells and not asks)
    return Piece(piece.joint, tokens, background)


def _promote(token: Token, windy: bool) -> Token:
    """ "How hot was it" names a series if nothing else in its piece does."""
    if token.kind != "hint" or not token.value.startswith(_HINTED_SUBJECTS):
        return token
    if windy and token.value == "weather.wind_speed":
        return token
    return token._replace(kind="series", lead="hinted")
