"""Settles the words whose meaning depends on their neighbours, such as "out", "no" and "may"."""

from collections.abc import Callable
from typing import NamedTuple

from gridwarden_governance.reading.words.kinds import LINES, MEANING, NUMBERS, TIME
from gridwarden_governance.reading.words.tokens import Token, has, kind_at, values

_NOTHING = Token("")
_BREAKS = ("", "comma", "stop", "dash", "joint", "no", "correction", "yes", "pleasantry")
_MEASURED = ("series", "hint")
# After these "one" is a pronoun: "the forecast one".
_DESCRIBING = (*MEANING, "this", "last", "next", "previous", "caution", "same", "ordinal")
# "No" denies none of these.
_RESUMING = ("i", "we", "it", "hmm", "um", "maybe", "let", "lets", "go", "use", "try", "take")
_COUNTABLE = ("unknown", "filler", "describe", "study", "variant", "series", "simulate", "occasion")
_RATINGS = ("right", "correct", "wrong", "off", "hold")


class _Place(NamedTuple):
    before: Token
    word: Token
    after: Token
    # The two tokens on either side.
    near: list[Token]
    # The message or the conversation is about something that can be out of service.
    switching: bool
    about_notifications: bool
    about_series: bool
    # Lines are named in more than one place, or nothing is taken out.
    may_watch: bool
    # The message names an outage, a set of contingencies or lines in several places.
    other_outages: bool
    # The message names a forecast, and nothing to set beside it.
    one_forecast: bool
    # The kinds of token in the message.
    kinds: set[str]
    # A correction of something in the message stands before this word.
    corrected: bool


def settle(tokens: list[Token], topic: str) -> list[Token]:
    """`topic` is the family of the request before this message."""
    elements = set(values(tokens, "element")) - {"summary"}
    if has(tokens, "series"):
        elements -= {"generator", "load"}
    # Beside a plain "list the lines", "down" and "off" belong to the chatter.
    listing = has(tokens, "ask", "count") and not has(tokens, *TIME, "simulate", "study")
    named = (bool(elements) and not listing) or has(tokens, *LINES, "pick", "station")
    other = has(tokens, "series", "notification")
    switching = named or (not other and (topic == "study" or has(tokens, "simulate")))
    notifying = has(tokens, "notification") or topic == "notifications"
    measuring = has(tokens, "series") or (topic == "series" and not named)
    watching = len(values(tokens, "lines")) > 1 or not has(tokens, "outage", "simulate", "study")
    outages = has(tokens, "outage", "all") or len(values(tokens, *LINES)) > 1
    outages |= bool(set(values(tokens, "study")) - {"flow"})
    forecast = bool(set(values(tokens, "variant")) - {"actual"})
    forecast &= not has(tokens, "comparison", "relation", "joint", "accuracy", "no", "negation")
    forecast &= len([token for token in tokens if token.kind == "series"]) < 2
    kinds = {token.kind for token in tokens}
    context = (switching, notifying, measuring, watching, outages, forecast, kinds)
    padded = [_NOTHING, _NOTHING, *tokens, _NOTHING, _NOTHING]
    settled = []
    stated = corrected = False
    for index, token in enumerate(tokens):
        if forecast and token.text in _RATINGS and _is_rated(tokens, index):
            token = Token("comparison", "error", token.text)
        elif sense := _SENSES.get(token.kind):
            near = padded[index : index + 5]
            found = sense(_Place(near[1], token, near[3], near, *context, corrected))
            token = found._replace(text=token.text, lead=token.lead)
        settled.append(token)
        stated |= token.kind in MEANING
        corrected |= stated and token.kind == "correction"
    return settled


def _is_rated(tokens: list[Token], index: int) -> bool:
    """ "Was the load forecast right?" asks for its error, and "load forecast, right?" does not."""
    earlier = tokens[max(0, index - 6) : index]
    asked = any(token.text.split()[-1] in ("was", "were", "did") for token in earlier if token.text)
    timed = kind_at(tokens, index + 1) in ("before", "after", "clock")
    return asked and not timed and earlier[-1].kind in ("variant", "series")


def _idle(_: _Place) -> Token:
    return Token("filler")


def _outage(place: _Place) -> Token:
    near = [token for token in place.near if token.text != "one"]
    numbered = has(near, *NUMBERS, "ids") and not place.about_notifications
    if (
        place.word.value == "noun"
        or place.switching
        or numbered
        or (has(near, "element") and not place.about_series and not has(near, "stop", "comma"))
    ):
        return place.word
    if place.word.text in ("without", "w/o") and place.after.kind in (
        "variant",
        "run",
        "statistic",
    ):
        return Token("negation")
    if (
        place.word.value == "removal"
        and place.before.kind in _MEASURED
        and place.after.kind == "series"
    ):
        return Token("except")
    if place.word.text == "open":
        return Token("describe")
    bidden = place.word.value == "command" and place.about_series and not place.about_notifications
    return Token("foreign", "adjust") if bidden else _comment(place)


def _restore(place: _Place) -> Token:
    if place.switching:
        return place.word
    return Token(
        "negation" if (place.word.text, place.after.text) == ("leave", "out") else "filler"
    )


def _number(place: _Place) -> Token:
    """ "The forecast one" and "the two ends" name no argument."""
    word, after = place.word, place.after
    if word.text == "one":
        alone = place.before == after == _NOTHING
        counted = place.about_notifications and place.before.kind == "only"
        offered = place.corrected and word.lead != "the" and place.before.kind not in _DESCRIBING
        return word if alone or counted or offered else Token("filler")
    if place.corrected:
        return word
    if after.text == "new":
        after = place.near[4]
    spelled = word.text.isalpha() and after.kind in _COUNTABLE
    things = after.kind == "occasion" or (
        after.kind == "unknown"
        and after.text.endswith("s")
        and (after.value == "ordinary" or place.about_series)
    )
    counts = (spelled or things) and not after.lead
    idle = counts and (things or not place.about_notifications)
    return Token("filler") if idle else word


def _ordinal(place: _Place) -> Token:
    """ "First, the load; second, the alerts"."""
    word = place.word
    enumerates = not word.lead and (word.value == 1 or place.after.kind == "comma")
    return Token("filler") if enumerates else word


def _may(place: _Place) -> Token:
    is_month = place.before.kind in ("series", "statistic", "hint", "variant")
    return place.word._replace(kind="date") if is_month else Token("filler")


def _no(place: _Place) -> Token:
    after = place.after
    if (after.kind, after.lead, place.before.kind) == (
        "variant",
        "the",
        "comma",
    ) and place.word.value == "answer":
        # "The actual load, no the forecast" may correct or deny.
        return Token("caution")
    if place.word.value == "denial":
        denies = after.kind in MEANING or after.kind == "number"
    else:
        deniable = after.kind not in (*TIME, *LINES, *_BREAKS, "number", "negation")
        denies = deniable and not after.lead and place.before.kind != "no"
        denies &= after.kind not in ("ask", "narration", "only", "ids", "id", "how_many")
        denies &= after.text not in _RESUMING
    return Token("negation" if denies else "correction")


def _correction(place: _Place) -> Token:
    if place.word.text != "actually" or place.before.kind in _BREAKS:
        return place.word
    if place.after.kind in ("correction", "no", "comma") or place.before.kind in (*TIME, *LINES):
        return place.word
    resumes = place.after.kind in (*NUMBERS, "only", "id") or place.after.text in _RESUMING
    if resumes or place.before.kind in ("notification", "ids"):
        return place.word
    return Token("filler") if place.switching else Token("variant", "actual")


def _daypart(place: _Place) -> Token:
    opens = place.before.kind in ("", "pleasantry") or place.after.text == "!"
    greets = opens and not place.word.lead
    ends = place.after.kind in ("comma", "stop", "dash", "all", "occasion", "filler")
    return Token("pleasantry") if greets and ends else place.word


def _relation(place: _Place) -> Token:
    compared = place.after.kind == "variant" or has(place.near[3:], "variant")
    if place.word.text == "under" and place.after.kind == "study" and "lines" not in place.kinds:
        return Token("filler")
    return Token("comparison", "compare") if compared else Token("caution")


def _comparison(place: _Place) -> Token:
    """ "The load flow minus line 15" takes the line out."""
    if place.word.text != "minus" or place.after.kind not in LINES or place.about_series:
        return place.word
    # Beside other outages it may as well spare the line.
    return Token("caution") if place.other_outages else Token("outage", "removal")


def _one_hour(place: _Place) -> Token:
    return Token("filler") if "clock" in place.kinds else Token("qualifier", "other")


def _threshold(place: _Place) -> Token:
    studied = not place.about_series and not place.kinds.isdisjoint(("clock", "element", "metric"))
    return Token("metric" if studied else "statistic", "threshold")


def _lines(place: _Place) -> Token:
    """In "the loading on line 9" the line is watched, and not taken out."""
    before, following = place.before, place.near[3:]
    measured = (before.kind == "metric" or before.value == "flow") and before.kind != "study"
    if place.after.kind in ("filler", "narration", "ask"):
        following = following[1:]
    watched = (measured and place.word.lead in ("on", "of", "in")) or following[0].kind == "metric"
    watched |= before.kind == "watch" or following[0].text in ("cope", "survive", "hold", "fare")
    watched |= before.text in ("effect", "impact") and place.word.lead == "on"
    outaged = place.after.kind == "outage" or before.kind == "outage"
    return Token("metric", "watched") if watched and place.may_watch and not outaged else place.word


def _run(place: _Place) -> Token:
    """ "The new guy" and "start with" start nothing."""
    after = place.after
    opens = place.word.text == "start" and after.lead == "with"
    describes = place.word.text in ("new", "fresh") and after.kind in (
        "occasion",
        "unknown",
        "notification",
        "trouble",
    )
    opens |= place.word.text == "make" and after.kind not in ("variant", "series", "study", "run")
    return Token("filler") if opens or describes or after.kind == "ask" else place.word


def _series(place: _Place) -> Token:
    """ "Load the data" has a verb."""
    word, after = place.word, place.after
    opens = (
        word.text == "load" and not word.lead and place.before.kind in (*_BREAKS, "ask", "filler")
    )
    has_object = after.lead == "the" and after.kind in ("filler", "series", "study", "element")
    return Token("ask") if opens and (has_object or after.text == "up") else word


def _planned(place: _Place) -> Token:
    measured = has(place.near, *_MEASURED) and not place.switching
    return Token("variant", "forecast") if measured else Token("filler")


def _variant(place: _Place) -> Token:
    """In "the forecast output recorded on 3 March" the participle only brings in the day."""
    dates = place.word.text in ("recorded", "logged") and place.after.kind in TIME
    return Token("filler") if dates and place.one_forecast else place.word


def _joint(place: _Place) -> Token:
    if place.before == _NOTHING and place.word.text in ("plus", "+") and place.switching:
        return Token("also")
    both = place.word.value == "or" and "rivalry" in place.kinds
    return Token("joint", "and") if both else place.word


def _metric(place: _Place) -> Token:
    """A bus's voltage level is in the model, and needs no study."""
    rated = place.word.value == "voltage" and place.after.text in ("level", "levels")
    listing = "element" in place.kinds and place.kinds.isdisjoint(TIME)
    return Token("describe") if rated and listing else place.word


def _unit(place: _Place) -> Token:
    return Token("filler") if len(place.word.text) == 1 else place.word


def _negation(place: _Place) -> Token:
    """ "Wasn't the load higher on Monday?" asks."""
    opens = place.word.text in ("isnt", "wasnt", "doesnt") and place.before.kind in _BREAKS
    return Token("ask") if opens else place.word


def _hint(place: _Place) -> Token:
    """ "Produce tomorrow's forecast" starts one."""
    bidden = place.word.text == "produce" and "variant" in place.kinds
    opens = place.before.kind in (*_BREAKS, "ask") or place.before.text in ("please", "pls")
    return Token("run", "make") if bidden and opens else place.word


def _comment(_: _Place) -> Token:
    return Token("filler", "comment")


def _aside(_: _Place) -> Token:
    return Token("narration", "aside")


def _vague_time(place: _Place) -> Token:
    """ "It tripped earlier" gives no time."""
    vague = place.word.text in ("earlier", "later") and place.after.kind in _BREAKS
    told = place.before.kind not in (*TIME, *_BREAKS, "unit", "duration", "same")
    return _aside(place) if vague and told and "date" in place.kinds else place.word


def _combined(place: _Place) -> Token:
    return Token("qualifier", "other") if "joint" in place.kinds else Token("filler")


def _trouble(place: _Place) -> Token:
    studied = "clock" in place.kinds and place.kinds.isdisjoint(("series", "notification", "study"))
    return Token("metric", "violation") if studied and not place.about_series else Token("filler")


def _except(place: _Place) -> Token:
    if (
        place.after.kind in LINES
        and place.word.text.startswith("exclud")
        and place.before.kind in (*_BREAKS, "filler", "study", "clock", "date")
    ):
        return Token("outage", "removal")
    return Token("negation", "except") if place.after.kind in (*LINES, "number") else place.word


_SENSES: dict[str, Callable[[_Place], Token]] = {
    "outage": _outage,
    "restore": _restore,
    "number": _number,
    "ordinal": _ordinal,
    "may": _may,
    "no": _no,
    "correction": _correction,
    "daypart": _daypart,
    "relation": _relation,
    "except": _except,
    "comparison": _comparison,
    "one_hour": _one_hour,
    "threshold": _threshold,
    "lines": _lines,
    "run": _run,
    "series": _series,
    "planned": _planned,
    "variant": _variant,
    "joint": _joint,
    "metric": _metric,
    "unit": _unit,
    "negation": _negation,
    "trouble": _trouble,
    "resolution": _idle,
    "hint": _hint,
    "together": _idle,
    "comment": _comment,
    "aside": _aside,
    "before": _vague_time,
    "after": _vague_time,
    "combined": _combined,
    "to_date": _idle,
    "reference": _idle,
}
