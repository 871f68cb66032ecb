"""Which lines a request takes out of service."""

from dataclasses import replace
from itertools import dropwhile, takewhile

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.requests.drafts import Draft
from gridwarden_governance.reading.sentences.negation import denied
from gridwarden_governance.reading.words.kinds import TIME
from gridwarden_governance.reading.words.tokens import Token, has, kind_at, numbers, values


def with_lines(draft: Draft, tokens: list[Token], base: Draft, notes: Notes) -> Draft:
    own = numbers(tokens, "lines", "numbers")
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
        return replace(draft, lines=_chosen(own, base, notes), circuits=base.circuits[1:])
    if has(tokens, "both", "all") or any(t.text in ("lines", "circuits") for t in tokens):
        notes.doubt("which circuits", circuits and not has(tokens, "both", "all"))
        own += [line for choice in circuits for line in choice]
        circuits = [choice for choice in circuits if not choice]
    notes.qualified |= (
        has(tokens, "station", "country") and bool(own or base.lines) and not has(tokens, "metric")
    )
    lines = _revised(tokens, own, base, notes) if own or circuits else set(base.lines)
    spared = set(numbers(denied(tokens), "lines", "number", "numbers"))
    notes.doubt("negation", has(denied(tokens), "circuits", "outage"))
    notes.doubt("negation", spared and (lines <= spared or not (own or spared <= lines)))
    notes.doubt("together or apart", has(tokens, "each") and len(lines) > 1)
    notes.doubt("restoring", has(tokens, "restore") and not (own or circuits or spared))
    pending = circuits if own or circuits else base.circuits
    return replace(draft, lines=tuple(sorted(lines - spared)), circuits=tuple(pending))


def _named_apart(tokens: list[Token]) -> bool:
    """Lines in separate statements, not all of which say that theirs are out."""
    statements, parted = 0, True
    for token in tokens:
        if token.kind == "lines":
            statements, parted = statements + parted, False
        parted |= token.kind in (
            "ask",
            "narration",
            "if",
            "metric",
            "simulate",
            "unknown",
            "date",
            "clock",
        )
    outages = sum(token.kind in ("outage", "also") for token in tokens)
    return len(values(tokens, "lines")) > 1 and statements > max(1, outages)


def _loose_lines(tokens: list[Token], base: Draft, notes: Notes) -> list[int]:
    """Numbers without the word "line", as in "7 and 8 out"."""
    loose = numbers(tokens, "number", "ids")
    after = {kind_at(tokens, i + 1) for i, token in enumerate(tokens) if token.kind == "number"}
    listed = after <= {"outage", "and", "number", "also", "narration", "both", "filler"} and has(
        tokens, "outage"
    )
    untimed = list(takewhile(lambda token: token.kind not in TIME, tokens))
    leading = numbers(untimed, "number", "ids") == loose and (
        has(untimed, "outage") or "contingency" in values(untimed, "study")
    )
    listed |= leading and after <= {"number", "and", "date", "clock"}
    notes.doubt("number", has(tokens, "dotted") or (loose and not base.tool and not listed))
    notes.doubt("number", after & {"element", "unit", "hint", "caution"})
    notes.doubt("number", len(loose) == 1 and _may_count(tokens))
    ranged = has(tokens, "dash", "to") and len(loose) > 1
    notes.doubt("number", ranged and not has(tokens, "instead"))
    return loose


def _may_count(tokens: list[Token]) -> bool:
    """ "Those 2", "3 of them" and a spelled-out "two" may say how many lines, and not which."""
    return any(
        not token.text.isdigit()
        or (index and tokens[index - 1].text in ("these", "those", "all", "any", "both"))
        or any(
            after.lead == "of" and after.kind not in TIME for after in tokens[index + 1 : index + 2]
        )
        for index, token in enumerate(tokens)
        if token.kind == "number"
    )


def _chosen(own: list[int], base: Draft, notes: Notes) -> tuple[int, ...]:
    choice = base.circuits[0]
    if own and not set(own) <= set(choice):
        # "2" may be the second circuit or line 2.
        notes.doubt("which circuits")
        own = [choice[n - 1] if 0 < n <= len(choice) else n for n in own]
    return (*base.lines, *(own or choice))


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
        if _exchanges(tokens):
            return before ^ named
        notes.doubt("which line", len(named) != len(before) or tokens[0].text == "swap")
        return named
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


def _exchanges(tokens: list[Token]) -> bool:
    """ "Swap 10 for 13" exchanges two lines, and "10 and 13 instead" gives the new list."""
    kinds = ("lines", "number", "numbers")
    rest = list(dropwhile(lambda token: token.kind not in kinds, tokens))[1:]
    return has(rest, "to") or any(t.kind in kinds and t.lead in ("for", "with", "by") for t in rest)
