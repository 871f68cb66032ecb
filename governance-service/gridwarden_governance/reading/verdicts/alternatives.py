"""Other things that a doubtful request could mean: its drafts with one part read differently."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from gridwarden_governance.reading.objections import ObjectionError
from gridwarden_governance.reading.requests.drafts import SERIES_TOOLS, STUDY_TOOLS, Draft, Quantity
from gridwarden_governance.reading.times.dates import Calendar
from gridwarden_governance.reading.times.timeline import Timeline
from gridwarden_governance.reading.times.when import When
from gridwarden_governance.reading.words.tokens import Token, has, values

# Of each part, so that a long message costs no more than a short one.
_MOST = 4


def alternatives(drafts: list[Draft], tokens: list[Token], timeline: Timeline) -> Iterator[Draft]:
    for draft in drafts[:_MOST]:
        if draft.family in ("network", "catalogue"):
            continue
        yield draft
        for when in _times(draft.when, tokens, timeline):
            yield replace(draft, when=when)
        if draft.tool in (*SERIES_TOOLS, "run_load_forecast"):
            yield from _series(draft, tokens)
        elif draft.tool in STUDY_TOOLS:
            yield from _studies(draft, tokens)
        elif draft.family == "notifications":
            for number in (*draft.ids, *filter(None, [draft.count]))[:_MOST]:
                yield Draft("get_notification", ids=(number,))
                yield Draft("list_notifications", count=number)


def _times(when: When, tokens: list[Token], timeline: Timeline) -> Iterator[When]:
    for dated in values(tokens, "date")[:_MOST]:
        with suppress(ObjectionError):
            days = dated(Calendar(timeline.now.date(), when.days))
            yield replace(when, days=days, span=None)
            yield When(days)
    for clock in values(tokens, "clock")[:_MOST]:
        yield replace(when, start=clock, end=None, span=None)


def _series(draft: Draft, tokens: list[Token]) -> Iterator[Draft]:
    sources = [quantity.source for quantity in draft.quantities] + values(tokens, "series")
    forecast = has(tokens, "variant") or any(quantity.forecast for quantity in draft.quantities)
    forecast |= any(token.text == "ahead" for token in tokens)
    for source in list(dict.fromkeys(sources))[:_MOST]:
        for flag in (False, True)[: 1 + forecast]:
            yield replace(draft, tool="get_timeseries", quantities=(Quantity(source, flag),))
    if has(tokens, "comparison") and len(draft.quantities) == 2:
        yield replace(draft, tool="compare_series")
    if forecast and "load.actual" in sources and has(tokens, "run", "caution"):
        yield replace(draft, tool="run_load_forecast")


def _studies(draft: Draft, tokens: list[Token]) -> Iterator[Draft]:
    yield replace(draft, tool="simulate_snapshot")
    if {"n1", "security", "contingency"} & set(values(tokens, "study")):
        yield replace(draft, tool="screen_n1")
    for lines in values(tokens, "lines", "numbers")[:_MOST]:
        yield replace(draft, tool="simulate_with_line_outages", lines=lines)
