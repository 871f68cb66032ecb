"""Which elements of the network a request asks about."""

from dataclasses import replace

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.requests.drafts import Draft
from gridwarden_governance.reading.words.kinds import LINES, NUMBERS, TIME
from gridwarden_governance.reading.words.tokens import Token, has, numbers, values


def with_elements(draft: Draft, tokens: list[Token], base: Draft, notes: Notes) -> Draft:
    kinds = values(tokens, "element")
    if len(kinds) > 1:
        kinds = [kind for kind in kinds if kind != "summary"]
    stations = values(tokens, "station")
    picks = [(kind, str(number)) for kind, number in values(tokens, "pick")]
    picks += [("line", str(number)) for number in numbers(tokens, *LINES)]
    previous = base.elements[-1][0] if base.elements else ""
    loose = numbers(tokens, "number", "ids", "numbers")
    if loose and previous not in ("", "summary") and not kinds:
        picks += [(previous, str(number)) for number in loose]
    else:
        notes.doubt("number", has(tokens, *NUMBERS, "ids"))
    notes.doubt("no request", has(tokens, "run"))
    notes.hesitate(has(tokens, "statistic"))
    notes.doubt("mixed work", has(tokens, "variant", "comparison", "series", "hint"))
    notes.qualified |= has(tokens, "country")
    if has(tokens, "kv"):
        notes.left_out.append("The list is not filtered by voltage level.")
    if picks:
        # "The lines at bus 3" is no question about the bus.
        notes.doubt("mixed work", stations or (kinds and picks[0][0] == "bus" and kinds != ["bus"]))
        return replace(draft, elements=tuple(picks))
    if stations:
        wanted = has(tokens, "describe") or any(token.text == "about" for token in tokens)
        talk = has(tokens, "filler", "occasion", *TIME)
        notes.doubt("no request", talk and not (kinds or previous or wanted))
        named = [kind for kind in kinds if kind not in ("bus", "summary")] or kinds[:1]
        named = [k for k in named if k != "summary"] or [
            previous if previous not in ("", "summary") else "bus"
        ]
        return replace(draft, elements=tuple((kind, name) for kind in named for name in stations))
    if len(kinds) > 1 and (has(tokens, "count") or "summary" in values(tokens, "element")):
        kinds = ["summary"]
    notes.doubt("two elements", len(kinds) > 1 and not has(tokens, "and", "also"))
    if not kinds:
        notes.doubt(
            "no subject",
            not has(tokens, "same", "count", "describe") or () in values(tokens, "circuits"),
        )
        return base if base.elements else replace(draft, elements=(("summary", None),))
    name = base.elements[-1][1] if base.elements else None
    station = name if name and not name.isdigit() and not has(tokens, "all") else None
    there = has(tokens, "same", "added") or any(token.text in ("there", "it") for token in tokens)
    notes.doubt("which station", station and not there and not has(tokens, "ask", "count"))
    return replace(
        draft, elements=tuple((k, station if there and k != "summary" else None) for k in kinds)
    )
