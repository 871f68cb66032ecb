"""Doubts a message that names a series, a line or a time without asking about it."""

from itertools import pairwise

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.sentences.clauses import family
from gridwarden_governance.reading.sentences.pieces import Piece
from gridwarden_governance.reading.words.kinds import NETWORK, STUDY, SUBJECT
from gridwarden_governance.reading.words.tokens import Token, has, is_strange, values
from gridwarden_governance.reading.words.unknown import is_verb

_STUDYING = ("study", "metric", "simulate", "if", "present", "grid", "twin")
_ASKING = (*_STUDYING, "ask", "comparison", "count", "how_many", "catalogue", "describe")
_COURTESIES = ("please", "pls", "plz", "kindly", "can you", "could you", "just", "now", "ok")
# Kinds whose words bid something else when they open a sentence: "correct the load".
_IDLE_VERBS = ("filler", "yes", "occasion", "watch")
_HARMLESS_VERBS = ("do", "go", "try", "use", "dump", "confirm", "verify", "report")
_HARMLESS = (*_HARMLESS_VERBS, "air", "time", "date", "period", "exactly")
_NAMES = ("series", "study", "station", "notification")
_PERSONS = ("i", "ill", "im", "we", "you", "he", "she", "they")
_OF_FACT = ("who", "when", "why", "did", "has", "have", "was", "were", "is", "are")


def judge(pieces: list[Piece], notes: Notes) -> None:
    spoken = [piece for piece in pieces if not piece.background]
    said = [token for piece in spoken for token in piece.tokens]
    asks, named = has(said, *_ASKING, "statistic"), has(said, *SUBJECT)
    # "Lunch is at 13:00" does not move the request before it.
    notes.doubt("no request", not spoken and not any(has(p.tokens, "zone") for p in pieces))
    for piece in spoken:
        words = [token for token in piece.tokens if token.text not in _COURTESIES]
        if has(words[1:2], "ask", "run") and is_strange(words[0]):
            # Someone is addressed by name.
            del words[0]
        if has(words, *SUBJECT):
            # Stations and lines come up in every kind of talk, so no word may be left over.
            listing = family(words) == "network" and not has(said, "simulate", "if", *STUDY)
            notes.doubt("no request", listing and has(words, "unknown", "foreign"))
            other = _bids_another_deed(words) or _asks_what_happened(words) or _qualifies(words)
            notes.doubt("no request", other or (not asks and _is_talk(words)))
        elif piece.meaningful and not (named or asks):
            # A follow-up that only gives a time has no use for other words.
            notes.doubt("no request", any(map(_is_content, words)) or _is_talk(words))


def _is_talk(tokens: list[Token]) -> bool:
    """Where no word asks, only the bare terms of a request make one."""
    remark = has(tokens, "narration") and "comment" in values(tokens, "filler")
    errand = has(tokens, "occasion") and has(tokens, "outage", *NETWORK)
    return remark or errand or has(tokens, "unknown", "foreign")


def _is_content(token: Token) -> bool:
    idle = token.kind == "filler" and token.text not in _HARMLESS
    return idle and (token.text in _PERSONS or token.value == "comment" or is_verb(token.text))


def _bids_another_deed(tokens: list[Token]) -> bool:
    """The opening verb is no known way of asking."""
    verb, rest = tokens[0], tokens[1:]
    if verb.lead or _is_inflected(verb.text) or verb.text.endswith("s"):
        return False
    if not rest or rest[0].lead not in ("", "the"):
        return False
    if verb.value == "greek":
        return verb.text.endswith(("ε", "e"))
    if verb.kind in ("unknown", "foreign", "cancel"):
        return verb.value not in ("strange", "ordinary") or rest[0].lead == "the"
    if verb.text in ("tell", "have"):
        return rest[0].text not in ("me", "us", "we", "you", "there", "model")
    if verb.kind == "run":
        # "Start the gas units", "prepare slides on the load".
        plants = any(not source.startswith("load") for source in values(rest, "series"))
        measured = has(rest, *_ASKING, "variant", "statistic")
        return has(rest[:1], "occasion") or (plants and not measured)
    idle = verb.kind in _IDLE_VERBS and verb.text not in _HARMLESS and is_verb(verb.text)
    return idle and has(rest, "series", "notification") and not has(rest, *_ASKING)


def _asks_what_happened(tokens: list[Token]) -> bool:
    """ "Did line 4 trip?" and "who ran the forecast?" ask for no new run."""
    started = "start" in values(tokens, "run") and has(tokens, "variant")
    tripped = has(tokens, "outage") and not has(tokens, *_STUDYING)
    return tokens[0].text == "who" or (tokens[0].text in _OF_FACT and (started or tripped))


def _qualifies(tokens: list[Token]) -> bool:
    """In "gas leak" and "news on gas" the subject only qualifies another noun."""
    # After "did", as in "how low did demand fall", a verb follows the subject.
    return all(token.text != "did" for token in tokens) and any(
        (one.kind in _NAMES and _is_noun(other) and not other.lead)
        or (_is_noun(one) and other.kind in (*_NAMES, "unknown") and other.lead in ("of", "on"))
        or (one.value, other.kind, other.lead) == ("security", "occasion", "")
        for one, other in pairwise(tokens)
    )


def _is_noun(token: Token) -> bool:
    inflected = token.value == "verb" and _is_inflected(token.text)
    return token.kind == "unknown" and token.value != "greek" and not inflected


def _is_inflected(word: str) -> bool:
    """ "Bring" and "feed" are not."""
    return word[3:].endswith(("ed", "ing", "ly"))
