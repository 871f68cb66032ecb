"""Judges the words that no argument took: harmless chatter, or a reason to be unsure."""

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.sentences.pieces import Piece
from gridwarden_governance.reading.times.dates import Written
from gridwarden_governance.reading.words.kinds import NUMBERS, SUBJECT, TIME
from gridwarden_governance.reading.words.tokens import (
    Token,
    has,
    is_strange,
    kind_at,
    one_of_each,
    values,
)

# An unknown word changes the question where it can modify one of these: "Zanzibar load".
_MODIFIED = frozenset((*SUBJECT, "statistic", "variant", "hint", "date", "rolling"))
_MEASURED = ("series", "hint")
_PLACING = ("in", "at", "of", "on", "during", "from", "between")
_CONTENT = ("unknown", "occasion", "narration", "foreign", "pleasantry")
_ADJECTIVE = ("al", "ive", "ous", "ic", "ate", "ant", "ent", "ble", "ful", "est", "y")
_INFLECTED = ("ed", "ing", "s")
_TIMES = frozenset(TIME) - {"now", "zone"}
# A word such as "early" or "other" changes these.
_REFINED = frozenset((*TIME, *SUBJECT, *NUMBERS, "statistic", "variant", "unit"))
_QUESTION_WORDS = ("what", "whats", "which", "who", "where", "when", "how", "how many")
_NOT_UNDERSTOOD = "I did not understand one part of the message, and left it out."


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
        # "Load and pressure on 3 March."
        listed = piece.joint in ("and", "versus") and kind_at(piece.tokens, 0) == "unknown"
        notes.doubt("unknown word", listed and kind_at(piece.tokens, 1) in _TIMES)
        kinds = one_of_each(piece.tokens)
        for index, token in enumerate(piece.tokens):
            if token.kind == "unknown":
                _judge_unknown(piece.tokens, index, kinds, whole, notes)
            else:
                _judge_known(piece.tokens, index, kinds, whole, notes)
                _judge_time_word(piece.tokens, index, kinds, whole, notes)


def is_whole(pieces: list[Piece]) -> bool:
    """Where the words do not give the subject or the time, any unknown one might have."""
    tokens = [token for piece in pieces for token in piece.tokens]
    if has(tokens, "holdings") and not any(piece.meaningful for piece in pieces):
        return True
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


def note_other_requests(said: list[Piece], notes: Notes) -> None:
    if is_whole(said) and any(map(_asks_for_more, said)):
        notes.left_out.append(_NOT_UNDERSTOOD)


def _asks_for_more(piece: Piece) -> bool:
    """ "Also, who is on call?" asks for something that no word of the product names."""
    tokens = piece.tokens
    if has(tokens, *_REFINED - {*TIME, *NUMBERS}, "hint", "comparison"):
        return False
    if not has(tokens, "unknown", "occasion", "foreign"):
        return False
    words = [token for token in tokens if token.kind != "also"]
    opening = words[0].text
    if piece.meaningful:
        # Other words with a time in them may well belong to the request.
        return opening in ("who", "where")
    if opening in _QUESTION_WORDS:
        return len(words) > 2
    added = piece.joint in ("and", "then") or has(tokens[:1], "also")
    return added and has(words, "ask", "run", "count")


def _judge_aside(piece: Piece, whole: bool, notes: Notes) -> None:
    tokens = piece.tokens
    short = len(tokens) < 4 and sum(token.kind != "filler" for token in tokens) < 3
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
    continues = piece.joint in ("and", "versus") and len(tokens) < 3 - bool(tokens[0].lead)
    notes.doubt("narrowing", narrows and nouns)
    notes.doubt("unknown word", nouns and continues and not has(tokens, "narration"))
    notes.doubt("unknown word", not whole and nouns and short and not has(tokens, "narration"))


def _judge_unknown(
    tokens: list[Token], index: int, kinds: list[Token], whole: bool, notes: Notes
) -> None:
    token = tokens[index]
    before, after = kind_at(tokens, index - 1), kind_at(tokens, index + 1)
    joined = bool(after) and tokens[index + 1].lead in ("", "hyphen")
    if joined and after in _MEASURED and token.value in ("ordinary", "verb"):
        # "Water temperature" is another series; "annual load" is likely not.
        notes.hesitate(token.text.endswith(_ADJECTIVE) and token.value == "ordinary")
        notes.doubt("unknown word", not token.text.endswith((*_ADJECTIVE, *_INFLECTED)))
    if is_strange(token):
        modified = after if joined or (after and tokens[index + 1].lead == "of") else ""
        beside = {modified, before if token.lead != "the" else ""}
        placed = token.lead in _PLACING or token.value == "identifier"
        notes.doubt(
            "unknown word", not whole or placed or beside & set(_MEASURED) or before == "clock"
        )
        notes.hesitate(beside & _MODIFIED)
    elif token.value == "ordinary" and not whole:
        notes.doubt("unknown word", not has(kinds, *SUBJECT))
        notes.hesitate(True)
    elif token.value == "ordinary" or (whole and token.value == "verb" and token.lead):
        notes.hesitate(before in _MEASURED and token.lead in (*_PLACING, "for"))
    else:
        # "And for pressure?" has a noun that can also be a verb.
        notes.doubt(
            "unknown word", not whole and not has(kinds, *SUBJECT) and _is_object(tokens, index)
        )


def _is_object(tokens: list[Token], index: int) -> bool:
    before = kind_at(tokens, index - 1)
    return (
        bool(tokens[index].lead)
        or before in ("same", "statistic", "ask")
        or index == len(tokens) - 1
    )


def _judge_known(
    tokens: list[Token], index: int, kinds: list[Token], whole: bool, notes: Notes
) -> None:
    token = tokens[index]
    before, after = kind_at(tokens, index - 1), kind_at(tokens, index + 1)
    match token.kind:
        case "caution":
            notes.doubt("caution", not whole or {before, after} & _REFINED)
        case "why":
            notes.doubt("why", not whole or not has(kinds, *TIME))
            notes.left_out.append("I report figures, and do not explain them.")
        case "more":
            added = before == "number" or after == "series"
            notes.doubt("more", added or (not whole and not has(kinds, *NUMBERS)))
        case "measure":
            notes.doubt("measure", has(kinds, *NUMBERS, "series"))
        case "except":
            notes.qualified = True
        case "joint":
            notes.doubt("alternative", after in _REFINED - {"metric", "statistic"})
        case "foreign" if not has(kinds, "outage"):
            changes = token.value == "adjust" and has(kinds, "simulate", "study", "if")
            notes.doubt("foreign", changes or token.value == "control")
        case "if" if not index:
            notes.doubt("condition", has(kinds, "series", "metric") and not has(kinds, "outage"))


def _judge_time_word(
    tokens: list[Token], index: int, kinds: list[Token], whole: bool, notes: Notes
) -> None:
    """Words of time that no date or range took."""
    token = tokens[index]
    before, after = kind_at(tokens, index - 1), kind_at(tokens, index + 1)
    match token.kind:
        case "half" | "ordinal" | "sign" | "ago" | "onwards":
            notes.doubt(token.kind, token.text != "/")
        case "before" | "after" | "until" if whole or token.kind != "until":
            notes.doubt("open range", after in _TIMES or (before in _TIMES and not after))
            event = after == "statistic" or (after in SUBJECT and not has(kinds, "outage"))
            notes.doubt("relative time", not whole or event)
        case "until":
            notes.doubt("open range", after != "date")
        case "previous" | "next" | "past":
            notes.doubt("relative time", (not whole and token.lead) or after == "daypart")
        case "clock":
            notes.doubt(
                "open range", token.lead in ("from", "by", "between") and not has(kinds, "duration")
            )
