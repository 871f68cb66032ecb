"""Judges the words that no argument took: harmless chatter, or a reason to be unsure."""

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.sentences.pieces import Piece
from gridwarden_governance.reading.words.kinds import MEANING, NUMBERS, SUBJECT, TIME
from gridwarden_governance.reading.words.tokens import Token, has, kind_at, values

# An unknown word changes the question where it can modify one of these: "Bulgarian load".
_MODIFIED = frozenset((*SUBJECT, "statistic", "variant", "hint", "date", "rolling"))
_PLACING = ("in", "at", "of", "on", "for", "during", "from", "between", "with", "by")
_CONTENT = ("unknown", "occasion", "narration", "foreign", "pleasantry")
_TIMES = frozenset(TIME) - {"now", "zone"}


def judge(pieces: list[Piece], notes: Notes) -> None:
    tokens = [token for piece in pieces for token in piece.tokens]
    # Where the words do not give the subject or the time, any unknown one might have.
    whole = has(tokens, *SUBJECT) and (has(tokens, *TIME) or not has(tokens, "series"))
    for piece in pieces:
        if piece.background:
            continue
        if piece.meaningful:
            _judge_request(piece.tokens, whole, notes)
        else:
            _judge_aside(piece, whole, notes)


def is_aside(piece: Piece) -> bool:
    """Chatter, whose numbers and place names are its own."""
    words = sum(token.kind not in NUMBERS for token in piece.tokens)
    return not piece.meaningful and words > 1 and has(piece.tokens, *_CONTENT)


def _judge_aside(piece: Piece, whole: bool, notes: Notes) -> None:
    tokens = piece.tokens
    if is_aside(piece):
        narrows = has(tokens, "only", "negation") or tokens[0].lead in ("in", "during")
        notes.doubt("narrowing", narrows and has(tokens, "unknown", "qualifier", "country"))
        continues = piece.joint in ("and", "versus") and len(tokens) < 4
        notes.doubt("unknown word", has(tokens, "unknown") and (continues or not whole))
        return
    notes.doubt("unknown word", has(tokens, "unknown"))
    notes.doubt("caution", has(tokens, "caution") and len(tokens) < 3)
    notes.doubt("alternative", "or" in values(tokens, "joint") and has(tokens, *NUMBERS))


def _judge_request(tokens: list[Token], whole: bool, notes: Notes) -> None:
    for index, token in enumerate(tokens):
        before, after = kind_at(tokens, index - 1), kind_at(tokens, index + 1)
        match token.kind:
            case "unknown":
                modifies = after in _MODIFIED and tokens[index + 1].lead in ("", "of", "hyphen")
                follows = before in _MODIFIED and token.lead != "the"
                notes.doubt(
                    "unknown word", not whole or modifies or follows or token.lead in _PLACING
                )
            case "caution" | "half" | "ordinal" | "sign" | "ago":
                notes.doubt(token.kind, token.text != "/")
            case "before" | "after" | "until":
                notes.doubt("open range", after in _TIMES or (before in _TIMES and not after))
                notes.doubt("relative time", not whole or after in (*SUBJECT, "statistic"))
            case "previous" | "next" | "past":
                notes.doubt("relative time", not whole and token.lead)
            case "joint":
                notes.doubt(
                    "alternative", after in MEANING - {"metric", "statistic"} or after in NUMBERS
                )
            case "foreign":
                notes.doubt(
                    "foreign", token.value in ("control", "adjust") and not has(tokens, "outage")
                )
            case "if":
                notes.doubt("condition", index == 0 and not has(tokens, "outage"))
            case "clock":
                notes.doubt("open range", token.lead in ("from", "by", "between"))
