"""Which lines, elements and notifications a request means."""

from dataclasses import replace
from itertools import pairwise, takewhile

from gridwarden_contracts.tools.notifications import MAX_NOTIFICATIONS
from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.requests.drafts import Draft
from gridwarden_governance.reading.sentences.negation import denied
from gridwarden_governance.reading.words.kinds import DAYS, LINES, NETWORK, NUMBERS, TIME
from gridwarden_governance.reading.words.tokens import Token, has, kind_at, values


def _numbers(tokens: list[Token], *kinds: str) -> list[int]:
    found = values(tokens, *kinds)
    return [n for value in found for n in (value if isinstance(value, tuple) else (value,))]


def with_lines(draft: Draft, tokens: list[Token], base: Draft, notes: Notes) -> Draft:
    own = _numbers(tokens, "lines", "numbers")
    # "The two lines 4 and 5" counts them.
    tokens = [
        token
        for index, token in enumerate(tokens)
        if (token.kind, token.value) != ("number", len(own))
        or kind_at(tokens, index + 1) not in ("lines", "element")
    ]
    notes.doubt("which lines", _named_apart(tokens))
    own += _loose_lines(tokens, base, notes)
    circuits = values(tokens, "circuits")
    if base.circuits and (own or has(tokens, "both", "all")) and not circuits:
        return replace(draft, **_chosen(own, base, notes))
    if has(tokens, "both", "all") or any(t.text in ("lines", "circuits") for t in tokens):
        notes.doubt("which circuits", circuits and not has(tokens, "both", "all"))
        own += [line for choice in circuits for line in choice]
        circuits = [choice for choice in circuits if not choice]
    notes.qualified |= (
        has(tokens, "station", "country") and bool(own or base.lines) and not has(tokens, "metric")
    )
    lines = _revised(tokens, own, base, notes) if own or circuits else set(base.lines)
    spared = set(_numbers(denied(tokens), "lines", "number", "numbers"))
    notes.doubt("negation", has(denied(tokens), "circuits", "outage"))
    notes.doubt("negation", spared and (lines <= spared or not (own or spared <= lines)))
    notes.doubt("together or apart", has(tokens, "each") and len(lines) > 1)
    pending = circuits if own or circuits else base.circuits
    return replace(draft, lines=tuple(sorted(lines - spared)), circuits=tuple(pending))


def _named_apart(tokens: list[Token]) -> bool:
    """Lines in separate statements, not all of which say that theirs are out."""
    statements, parted = 0, True
    for token in tokens:
        if token.kind == "lines":
            statements, parted = statements + parted, False
        parted |= token.kind in ("ask", "narration", "if", "metric", "simulate", "unknown")
    outages = sum(token.kind in ("outage", "also") for token in tokens)
    return len(values(tokens, "lines")) > 1 and statements > max(1, outages)


def _loose_lines(tokens: list[Token], base: Draft, notes: Notes) -> list[int]:
    """Numbers without the word "line", as in "7 and 8 out"."""
    loose = _numbers(tokens, "number", "ids")
    after = {kind_at(tokens, i + 1) for i, token in enumerate(tokens) if token.kind == "number"}
    listed = after <= {"outage", "and", "number", "also", "narration", "both", "filler"} and has(
        tokens, "outage"
    )
    untimed = list(takewhile(lambda token: token.kind not in TIME, tokens))
    leading = _numbers(untimed, "number", "ids") == loose and has(untimed, "outage")
    listed |= leading and after <= {"number", "and", "date", "clock"}
    notes.doubt("number", has(tokens, "dotted") or (loose and not base.tool and not listed))
    notes.doubt("number", after & {"element", "unit", "hint", "caution"})
    ranged = has(tokens, "dash", "to") and len(loose) > 1
    notes.doubt("number", ranged and not has(tokens, "instead"))
    return loose


def _chosen(own: list[int], base: Draft, notes: Notes) -> dict[str, tuple]:  # type: ignore[type-arg]
    choice = base.circuits[0]
    if own and not set(own) <= set(choice):
        # "2" may be the second circuit or line 2.
        notes.doubt("which circuits")
        own = [choice[n - 1] if 0 < n <= len(choice) else n for n in own]
    return {"lines": (*base.lines, *(own or choice)), "circuits": base.circuits[1:]}


def _revised(tokens: list[Token], own: list[int], base: Draft, notes: Notes) -> set[int]:
    """The lines out, once this request is laid over the one before."""
    before, named = set(base.lines), set(own)
    keeps = "keep" in values(tokens, "restore")
    restores = "back" in values(tokens, "restore")
    if not before:
        notes.doubt("restoring", "back" in values(tokens, "restore"))
        return named
    known = named & before
    if has(tokens, "instead") and known and named - known:
        return before ^ named
    if has(denied(tokens), "lines", "number", "numbers"):
        return before | named
    if (
        has(tokens, "only")
        and not has(tokens, "also")
        and not restores
        and (known or len(before) == 1)
    ):
        return named
    if keeps and not restores:
        notes.doubt("restoring", "removal" in values(tokens, "outage") or known == named)
        return before | named
    if restores or (known and "removal" in values(tokens, "outage")):
        notes.doubt("restoring", known != named or keeps)
        return before ^ named
    if has(tokens, "also"):
        return before | named
    replaces = (
        has(tokens, "same", "instead", "corrected", "simulate", "continues", "then_now", *TIME)
        or known
    )
    notes.doubt(
        "add or replace",
        not replaces and (has(tokens, "added") or not has(tokens, "lines", "circuits")),
    )
    notes.doubt(
        "which line", len(before) > len(named) and has(tokens, "corrected", "instead") and not known
    )
    return named


def with_notifications(draft: Draft, tokens: list[Token], base: Draft, notes: Notes) -> Draft:
    timed = has(tokens, *DAYS, "clock", "hours", "daypart") and not has(tokens, "borrowed")
    filtered = timed or has(tokens, *NETWORK, "country", "qualifier")
    ids, counts = _numbers(tokens, "ids", "numbers"), _numbers(tokens, "how_many")
    notes.doubt(
        "count or id",
        any(t.kind == "how_many" and t.text == "loose" for t in tokens) and not has(tokens, "last"),
    )
    # Whatever stands in "the last ... alerts" was meant as a count.
    uncounted = any(
        one.kind == "last" and other.kind in ("date", "clock", "unknown")
        for one, other in pairwise(tokens)
    )
    notes.doubt("number", has(tokens, "dotted") or (uncounted and not counts))
    for index, token in enumerate(tokens):
        if token.kind != "number":
            continue
        counted = "notification" in (kind_at(tokens, index + 1), kind_at(tokens, index + 2))
        if (
            counted
            or "many" in values(tokens, "notification")
            or has(tokens, "only", "last", "statistic", "more")
        ):
            counts.append(token.value)
        elif base.tool == "get_notification" or (
            has(tokens, "ask", "notification") and base.tool != "list_notifications"
        ):
            ids.append(token.value)
        elif has(tokens, "corrected", "instead"):
            counts.append(token.value)
        else:
            notes.doubt("count or id", not has(tokens, "describe", "id"))
            ids.append(token.value)
    notes.doubt("number", len(set(counts)) > 1 or (counts and ids))
    notes.doubt(
        "negation", has(denied(tokens), *NUMBERS, "ids", "how_many") and not (ids or counts)
    )
    if ids:
        return replace(draft, tool="get_notification", ids=tuple(dict.fromkeys(ids)))
    notes.left_out += ["The list has the newest notifications, of any kind and time."] * filtered
    single = values(tokens, "notification") == ["one"]
    single |= has(tokens, "last") and not has(tokens, "notification")
    if counts or has(tokens, "all") or (single and has(tokens, "last")):
        count = counts[0] if counts else 1 if single else MAX_NOTIFICATIONS
        return replace(draft, tool="list_notifications", count=count)
    if single and not any(token.text in ("any", "list", "new", "καμια") for token in tokens):
        return replace(draft, tool="get_notification")
    if has(tokens, "notification"):
        return replace(draft, tool="list_notifications")
    notes.doubt("no subject", not has(tokens, "same"))
    return base


def with_elements(draft: Draft, tokens: list[Token], base: Draft, notes: Notes) -> Draft:
    kinds = values(tokens, "element")
    if len(kinds) > 1:
        kinds = [kind for kind in kinds if kind != "summary"]
    stations = values(tokens, "station")
    picks = [(kind, str(number)) for kind, number in values(tokens, "pick")]
    picks += [("line", str(number)) for number in _numbers(tokens, *LINES)]
    previous = base.elements[-1][0] if base.elements else ""
    loose = _numbers(tokens, "number", "ids", "numbers")
    if loose and previous not in ("", "summary") and not kinds:
        picks += [(previous, str(number)) for number in loose]
    else:
        notes.doubt("number", has(tokens, *NUMBERS, "ids"))
    notes.doubt("statistic", has(tokens, "statistic", "variant", "comparison", "series", "hint"))
    notes.qualified |= has(tokens, "country")
    if has(tokens, "kv"):
        notes.left_out.append("The list is not filtered by voltage level.")
    if picks:
        # "The lines at bus 3" is no question about the bus.
        notes.doubt("mixed work", stations or (kinds and picks[0][0] == "bus" and kinds != ["bus"]))
        return replace(draft, elements=tuple(picks))
    if stations:
        named = [kind for kind in kinds if kind not in ("bus", "summary")] or kinds[:1]
        named = [k for k in named if k != "summary"] or [
            previous if previous not in ("", "summary") else "bus"
        ]
        return replace(draft, elements=tuple((kind, name) for kind in named for name in stations))
    if len(kinds) > 1 and (has(tokens, "count") or "summary" in values(tokens, "element")):
        kinds = ["summary"]
    notes.doubt("two elements", len(kinds) > 1 and not has(tokens, "and"))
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
