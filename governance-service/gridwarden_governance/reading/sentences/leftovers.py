"""Judges the words that no argument took: harmless chatter, or a reason to be unsure."""

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.sentences.pieces import Piece
from gridwarden_governance.reading.times.dates import Written
from gridwarden_governance.reading.words.kinds import MEANING, NUMBERS, SUBJECT, TIME
from gridwarden_governance.reading.words.tokens import Token, has, is_strange, kind_at, values

# An unknown word changes the question where it can modify one of these: "Zanzibar load".
_MODIFIED = frozenset((*SUBJECT, "statistic", "variant", "hint", "date", "rolling"))
_MEASURED = ("series", "hint")
_PLACING = ("in", "at", "of", "on", "during", "from", "between")
_CONTENT = ("unknown", "occasion", "narration", "foreign", "pleasantry")
_TIMES = frozenset(TIME) - {"now", "zone"}


def judge(pieces: list[Piece], notes: Notes) -> None:
    tokens = [token for piece in pieces for token in piece.tokens]
    whole = is_whole(pieces)
    dated = any(isinstance(day, Written) and day.day for day in values(tokens, "date"))
    for piece in pieces:
        if piece.background:
            continue
        if is_aside(piece, whole):
            _judge_aside(piece, whole, notes)
            continue
        notes.doubt("season", has(piece.tokens, "season") and not dated)
        for index, token in enumerate(piece.tokens):
            if token.kind == "unknown":
                _judge_unknown(piece.tokens, index, whole, notes)
            else:
                _judge_known(piece.tokens, index, whole, notes)


def is_whole(pieces: list[Piece]) -> bool:
    """Where the words do not give the subject or the time, any unknown one might have."""
    tokens = [token for piece in pieces for token in piece.tokens]
    if has(tokens, "grid", "twin") and has(tokens, "clock"):
        return True
    return has(tokens, *SUBJECT) and (has(tokens, *TIME) or not has(tokens, "series"))


def is_aside(piece: Piece, whole: bool) -> bool:
    """Chatter, whose numbers and place names are its own."""
    tokens = piece.tokens
    if piece.meaningful:
        return False
    if has(tokens, *NUMBERS):
        words = sum(token.kind not in NUMBERS for token in tokens)
        wanted = has(tokens, "also", "only", "instead", "same") or piece.joint == "correction"
        return whole and words > 1 and has(tokens, *_CONTENT) and not wanted
    if has(
        tokens, "run", "simulate", "stored", "all", "both", "same", "also", "count", "last", "each"
    ):
        return whole and has(tokens, *_CONTENT) and not has(tokens, "run", "simulate", "stored")
    return has(tokens, *_CONTENT) or (whole and len(tokens) > 2)


def _judge_aside(piece: Piece, whole: bool, notes: Notes) -> None:
    tokens = piece.tokens
    short = sum(token.kind != "filler" for token in tokens) < 3
    narrows = has(tokens, "except") or (
        short and (has(tokens, "only") or tokens[0].lead in ("in", "during"))
    )
    notes.qualified |= narrows and has(tokens, "qualifier", "country", "season")
    strange = any(map(is_strange, tokens))
    nouns = strange or "ordinary" in values(tokens, "unknown")
    if has(tokens, "except", "negation"):
        # It rules out something that is not on offer.
        notes.hesitate(strange or (nouns and has(tokens, "except")))
        return
    continues = piece.joint in ("and", "versus") and len(tokens) < 3
    notes.doubt("narrowing", narrows and nouns)
    notes.doubt("unknown word", nouns and continues and not has(tokens, "narration"))
    notes.doubt("unknown word", not whole and nouns and short and not has(tokens, "narration"))


def _judge_unknown(tokens: list[Token], index: int, whole: bool, notes: Notes) -> None:
    token = tokens[index]
    before, after = kind_at(tokens, index - 1), kind_at(tokens, index + 1)
    joined = bool(after) and tokens[index + 1].lead in ("", "hyphen")
    if is_strange(token):
        modified = after if joined or (after and tokens[index + 1].lead == "of") else ""
        beside = {modified, before if token.lead != "the" else ""}
        placed = token.lead in _PLACING or token.value == "identifier"
        notes.doubt(
            "unknown word", not whole or placed or beside & set(_MEASURED) or before == "clock"
        )
        notes.hesitate(beside & _MODIFIED)
    elif token.value == "ordinary" and not whole:
        notes.doubt("unknown word", not has(tokens, *SUBJECT))
        notes.hesitate(True)
    elif token.value == "ordinary":
        placed = before in _MEASURED and token.lead in (*_PLACING, "for")
        notes.hesitate(placed or (joined and after in _MEASURED))
    else:
        # "And for pressure?" has a noun that can also be a verb.
        notes.doubt(
            "unknown word", not whole and not has(tokens, *SUBJECT) and _is_object(tokens, index)
        )


def _is_object(tokens: list[Token], index: int) -> bool:
    before = kind_at(tokens, index - 1)
    return bool(tokens[index].lead) or before in ("same", "statistic", "ask") or len(tokens) < 3


def _judge_known(tokens: list[Token], index: int, whole: bool, notes: Notes) -> None:
    token = tokens[index]
    before, after = kind_at(tokens, index - 1), kind_at(tokens, index + 1)
    match token.kind:
        case "caution" | "half" | "ordinal" | "sign" | "ago" | "duration" | "measure":
            harmless = token.text == "/" or (
                token.kind == "measure" and not has(tokens, *NUMBERS, "series")
            )
            notes.doubt(token.kind, not harmless)
        case "except":
            notes.qualified = True
        case "before" | "after" | "until":
            notes.doubt("open range", after in _TIMES or (before in _TIMES and not after))
            notes.doubt("relative time", not whole or after in (*SUBJECT, "statistic"))
        case "previous" | "next" | "past":
            notes.doubt("relative time", not whole and token.lead)
        case "joint":
            options = MEANING - {"metric", "statistic"} | set(NUMBERS)
            notes.doubt("alternative", after in options)
        case "foreign":
            changes = token.value == "adjust" and has(tokens, "simulate", "study", "if")
            notes.doubt(
                "foreign", (changes or token.value == "control") and not has(tokens, "outage")
            )
        case "if":
            notes.doubt(
                "condition",
                index == 0 and has(tokens, "series", "metric") and not has(tokens, "outage"),
            )
        case "clock":
            notes.doubt("open range", token.lead in ("from", "by", "between"))
