"""Lays each request of a message over the one it follows."""

from dataclasses import replace

from gridwarden_governance.reading.requests.conversation import Memory
from gridwarden_governance.reading.requests.drafting import as_answer, draft_of
from gridwarden_governance.reading.requests.drafts import Draft, Setting
from gridwarden_governance.reading.sentences.clauses import Clause, family
from gridwarden_governance.reading.times.when import When
from gridwarden_governance.reading.words.kinds import CLOCKS, DAYS, MEANING, NUMBERS, SUBJECT, TIME
from gridwarden_governance.reading.words.tokens import Token, has, values

_MOST_DRAFTS = 12
_UNTIMED = ("network", "notifications", "catalogue")
_ALSO_MEANING = (
    *NUMBERS,
    "same",
    "both",
    "all",
    "denied",
    "stored",
    "count",
    "present",
    "run",
    "unit",
    "describe",
    "holdings",
    "last",
    "simulate",
)


def drafts_of(clauses: list[Clause], memory: Memory, setting: Setting) -> list[Draft]:
    first = clauses[0].tokens
    if not any(token.kind in MEANING or token.kind in _ALSO_MEANING for token in first):
        return []
    if len(clauses) == 1 and (answered := _answered(first, memory, setting)):
        return answered
    generating = any(
        source.startswith("generation") for c in clauses for source in values(c.tokens, "series")
    )
    drafts: list[Draft] = []
    previous = list(memory.drafts)
    for index, clause in enumerate(clauses):
        tokens = clause.tokens + _links(clauses, index) + [Token("beside_generation")] * generating
        bases = _bases(tokens, previous)
        made = list(dict.fromkeys(draft_of(tokens, base, setting) for base in bases))
        if index == 0 and memory.guessed:
            alone = draft_of(tokens, Draft(), setting._replace(notes=type(setting.notes)()))
            if alone.family in _UNTIMED:
                alone = replace(alone, when=made[0].when)
            setting.notes.doubt("builds on a guess", made != [alone])
        if index == 0 and made == bases and memory.open_at is None:
            # Words that change nothing were not understood, unless they ask for a repeat.
            repeats = has(tokens, "same", "run", "statistic", *SUBJECT, *DAYS, *CLOCKS)
            repeats &= "command" not in values(tokens, "outage")
            setting.notes.doubt("nothing changed", not repeats)
        if index and clause.joint == "correction":
            setting.notes.doubt("correction", len(drafts) > len(previous))
            # "Sorry" may also open a second request, once the first is complete.
            differs = (
                made[0].family != previous[0].family
                and previous[0].when != When()
                and previous[0].tool
            )
            setting.notes.doubt("correction", differs)
            del drafts[-len(previous) :]
        drafts += made
        previous = made[:_MOST_DRAFTS]
    return [draft for draft in dict.fromkeys(drafts) if draft.tool]


def _links(clauses: list[Clause], index: int) -> list[Token]:
    """How a clause hangs on what came before, as tokens that drafting can look for."""
    clause = clauses[index]
    if clause.joint == "correction":
        return [Token("corrected")]
    if has(clause.tokens, "apart"):
        return [Token("added")]
    if clause.joint not in ("and", "then", "versus") and not index:
        return []
    verbless = not has(clause.tokens, "ask", "run", "simulate")
    links = [Token("added")] + [Token("follows")] * bool(index)
    # In "forecast load and solar" the first word covers both.
    opening = [t.kind for t in clauses[0].tokens if t.kind in ("variant", "series")]
    if index and opening[:1] == ["variant"] and not has(clause.tokens, "hint", "statistic"):
        links.append(Token("forecast_first"))
    if index and verbless and not (family(clause.tokens) and has(clause.tokens, "statistic")):
        links.append(Token("continues"))
    return links + [Token("versus")] * (clause.joint == "versus" and not index)


def _bases(tokens: list[Token], previous: list[Draft]) -> list[Draft]:
    """After several requests, a follow-up revises each one that it can apply to."""
    if has(tokens, "apart"):
        return [draft for draft in previous if draft.when != When()][-1:] or [Draft()]
    named = family(tokens) or ("series" if has(tokens, "statistic", "variant", "hint") else "")
    if has(tokens, "comparison") and len(previous) == 2 and previous[0].when == previous[1].when:
        return [replace(previous[0], quantities=previous[0].quantities + previous[1].quantities)]
    timed = [draft for draft in previous if draft.when != When()]
    if not named:
        fitting = [d for d in previous if d.family not in _UNTIMED] if has(tokens, *TIME) else []
        if has(tokens, "clock"):
            fitting = [draft for draft in fitting if draft.when.start] or fitting
        return fitting or previous[-1:] or [Draft()]
    if named == "network" and has(tokens, "lines"):
        named = "study" if any(draft.lines for draft in previous) else named
    alike = [draft for draft in previous if draft.family == named]
    revises = named == "series" or (named == "study" and not has(tokens, *TIME, "that_time"))
    if revises and alike and not has(tokens, "ask", *DAYS):
        return alike
    return alike[-1:] or timed[-1:] or previous[-1:] or [Draft()]


def _answered(tokens: list[Token], memory: Memory, setting: Setting) -> list[Draft]:
    """The drafts of an open question, completed, unless the operator has moved on."""
    if memory.open_at is None:
        return []
    pending = memory.drafts[memory.open_at]
    named = family(tokens)
    fits = named in ("", pending.family) or pending.tool == "run_forecast"
    if not (fits or (named, pending.family) == ("network", "study")) or (
        named
        and has(tokens, *DAYS)
        and has(tokens, "ask", "statistic", "run", "simulate", "outage")
    ):
        return []
    setting.notes.doubt("builds on a guess", memory.guessed)
    answer = draft_of([*as_answer(tokens, memory.awaits), Token("answers")], pending, setting)
    return [
        answer
        if draft is pending
        else replace(draft, when=answer.when)
        if draft.when == pending.when
        else draft
        for draft in memory.drafts
    ]
