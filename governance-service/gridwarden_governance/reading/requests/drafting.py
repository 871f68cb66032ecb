"""Lays one request over the one before it."""

from dataclasses import replace

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.requests.drafts import (
    FORECAST_TOOLS,
    NOTIFICATION_TOOLS,
    SERIES_TOOLS,
    STUDY_TOOLS,
    Draft,
    Quantity,
    Setting,
)
from gridwarden_governance.reading.requests.notifications import with_notifications
from gridwarden_governance.reading.requests.outages import with_lines
from gridwarden_governance.reading.requests.quantities import read_quantities
from gridwarden_governance.reading.requests.topology import with_elements
from gridwarden_governance.reading.requests.work import OUTAGES, choose_tool, forecasts
from gridwarden_governance.reading.sentences.clauses import family
from gridwarden_governance.reading.sentences.negation import denied
from gridwarden_governance.reading.times.clock import Clock
from gridwarden_governance.reading.times.dates import Calendar, Written
from gridwarden_governance.reading.times.when import When
from gridwarden_governance.reading.times.wording import read_when
from gridwarden_governance.reading.words.kinds import CLOCKS, DAYS, NETWORK, NUMBERS, SUBJECT, TIME
from gridwarden_governance.reading.words.tokens import Token, has, values

_LINKS = ("same", "corrected", "continues", "answers", "instead", "that_time", "also")
# Dates that count from the conversation, even in a request that stands alone.
_RELATIVE = ("relative", "shifted", "next", "previous")
_GRAIN_DAYS = {"hour": 0, "day": 1, "week": 7, "month": 31}
_WHOLE_GRID = "The result covers the whole grid, not only the element you named."
_EXTREMES = "I give the highest and lowest values, and do not compare them with your figure."
_OWN_LIMITS = "Violations are counted against the network's own limits, not the one you gave."


def draft_of(tokens: list[Token], before: Draft, setting: Setting) -> Draft:
    notes = setting.notes
    apart = has(tokens, "apart")
    tokens = tokens if apart else _settle_now(tokens, before)
    named = (bool(family(tokens)) and family(tokens) != "network") or (
        has(tokens, "element", "lines") and has(tokens, "outage", "simulate")
    )
    alone = (
        named and has(tokens, *DAYS, "now") and not has(tokens, *_LINKS) and not _is_partial(tokens)
    )
    base = Draft() if alone or apart else before
    tool = choose_tool(tokens, base, notes)
    draft = Draft(tool)
    if tool == "get_topology":
        notes.qualified |= "place" in values(tokens, "qualifier")
    elif tool not in NOTIFICATION_TOOLS:
        notes.qualified |= has(tokens, "qualifier")
    refused = denied(tokens)
    notes.doubt(
        "negation",
        has(refused, *SUBJECT, "run", "simulate")
        and not has(tokens, *SUBJECT, "hint", "stored", "variant")
        and not has(refused, "lines", "ids"),
    )
    notes.doubt(
        "negation", has(refused, "qualifier", "grain", "foreign") and not has(tokens, *SUBJECT)
    )
    kept = before.when if apart else base.when
    if tool in NOTIFICATION_TOOLS:
        return replace(with_notifications(draft, tokens, base, notes), when=kept)
    if tool == "get_topology":
        return replace(with_elements(draft, tokens, base, notes), when=kept)
    if tool == "list_series":
        notes.doubt("mixed work", has(tokens, *DAYS))
        return draft
    draft = replace(draft, when=_when(tokens, tool, base, before, setting))
    if tool == OUTAGES:
        draft = with_lines(draft, tokens, base, notes)
    else:
        notes.doubt("number", has(tokens, *NUMBERS, "ids", "how_many"))
    if tool in SERIES_TOOLS:
        return _series(draft, tokens, base, setting)
    _judge_grain(draft, tokens, notes)
    if tool in STUDY_TOOLS:
        return _study(draft, tokens, base, notes)
    notes.doubt("a forecast covers a day", has(tokens, *CLOCKS, "rolling"))
    shown = has(tokens, "ask") and not has(tokens, "run", "same", *SUBJECT)
    notes.doubt("run or read", shown or has(tokens, "stored") or has(refused, "run"))
    notes.qualified |= has(tokens, "station", "pick", "lines", "country", "capital")
    load = (Quantity("load.actual", True),) if tool == "run_load_forecast" else ()
    return replace(draft, quantities=load)


def _is_partial(tokens: list[Token]) -> bool:
    """ "On the 5th" and "the day after" lean on the conversation."""
    return any(
        isinstance(dated, Written) and not (dated.month or dated.year)
        for dated in values(tokens, "date")
    )


def _settle_now(tokens: list[Token], before: Draft) -> list[Token]:
    """In "now the minimum" the word only moves the conversation on."""
    if "bare" not in values(tokens, "now") or before.when == When():
        return tokens
    meaning = [
        t
        for t in tokens
        if t.kind in (*SUBJECT, *NUMBERS, "now", "statistic", "variant", "hint", "run")
    ]
    if len(meaning) == 1:
        return tokens
    moves_on = meaning[0].kind == "now" or has(tokens, "statistic", "also", "instead", "same")
    if moves_on or not has(tokens, "ask", "narration", "present", "study", "metric"):
        return [Token("then_now") if token.value == "bare" else token for token in tokens]
    return tokens


def _when(tokens: list[Token], tool: str, base: Draft, before: Draft, setting: Setting) -> When:
    now, notes = setting.timeline.now, setting.notes
    ahead = (
        tool not in SERIES_TOOLS
        or forecasts(tokens)
        or "price.day_ahead" in values(tokens, "series")
    )
    relative = any(token.text.startswith(_RELATIVE) for token in tokens if token.kind == "date")
    anchor = before.when.days if base.tool or relative or has(tokens, "added") else None
    calendar = Calendar(now.date(), anchor, 31 if ahead else 0)
    inherited = base.when
    if inherited.now and has(tokens, *DAYS, *CLOCKS):
        inherited = When()
    if tool in FORECAST_TOOLS:
        inherited = When(inherited.days, invalid=inherited.invalid)
    elif tool in SERIES_TOOLS and not has(tokens, "that_time") and inherited.end is None:
        wider = {"max", "min", "energy", "ramp"} & set(values(tokens, "statistic"))
        if inherited.start and (
            wider or (base.tool in STUDY_TOOLS and has(tokens, "that_day", *DAYS))
        ):
            inherited = When(inherited.days)
    when = read_when(tokens, inherited, calendar, now, notes)
    own = has(tokens, *TIME)
    for token in denied(tokens):
        wide = (
            when.days and not when.days.single
            if token.kind == "date"
            else when.start is None or when.end
        )
        notes.doubt("negation", token.kind in TIME and token.kind != "zone" and (not own or wide))
    longer = set(values(tokens, "unit")) - {"hour", "day"}
    notes.doubt("period", longer and (not has(tokens, *DAYS) or (when.days and when.days.single)))
    notes.doubt("period", has(tokens, "unit") and not own and not has(tokens, "statistic", "ask"))
    if tool in SERIES_TOOLS and True in values(tokens, "borrowed"):
        # "It tripped at 14:00 on 3 March. What was the peak load?"
        notes.doubt("borrowed time", has(tokens, "statistic") and not has(tokens, "that_day"))
        when = When(when.days, invalid=when.invalid) if has(tokens, "that_day") else when
    if (
        has(tokens, "last", "this")
        and not own
        and (has(tokens, "last") or any(t.text == "current" for t in tokens))
    ):
        notes.doubt("latest", base.tool and not has(tokens, *SUBJECT))
        return When(now=True)
    return when


def _series(draft: Draft, tokens: list[Token], base: Draft, setting: Setting) -> Draft:
    notes = setting.notes
    tool, quantities, asks = read_quantities(tokens, base, setting.series, notes)
    weather = all(quantity.source.startswith(("weather", "wind")) for quantity in quantities)
    elements = set(values(tokens, "element")) - {"generator", "load", "summary"}
    notes.qualified |= has(tokens, "station", "pick", "lines", "circuits", "kv") or bool(elements)
    notes.qualified |= has(tokens, "capital") and not weather
    notes.doubt(
        "count", has(tokens, "count") and "samples" not in asks and not _counts_units(tokens)
    )
    # Nothing is measured tomorrow, so this is a forecast, or no question at all.
    ahead = [token.text for token in tokens if token.kind == "date"] == ["ahead"]
    measured = not any(q.forecast or q.source == "price.day_ahead" for q in quantities)
    notes.doubt("tomorrow", ahead and measured and not has(tokens, "variant"))
    notes.left_out += [_EXTREMES] * ("threshold" in values(tokens, "statistic"))
    notes.left_out += ["Wind is onshore and offshore together."] * has(tokens, "onshore")
    if (
        has(tokens, "clock")
        and not draft.when.end
        and {"max", "min"} & set(values(tokens, "statistic"))
    ):
        # "It peaked at 19:00. What was the maximum?" is hardly about that hour.
        whole = "whole" in values(tokens, "that_day")
        notes.doubt("extreme of an hour", not whole)
        draft = (
            replace(draft, when=When(draft.when.days, invalid=draft.when.invalid))
            if whole
            else draft
        )
    if draft.when.start and not draft.when.end and not asks:
        asks = ("mean",)
    elif (has(tokens, "last") and not asks) or (draft.when.now and not has(tokens, "statistic")):
        asks = ("mean",) if draft.when.shift else ("latest",)
    draft = replace(draft, tool=tool, quantities=quantities, asks=asks)
    _judge_grain(draft, tokens, notes)
    return draft


def _counts_units(tokens: list[Token]) -> bool:
    """ "How many MW" asks for a value, and "how many hours" for a count."""
    after = next(tokens[i + 1 : i + 2] for i, token in enumerate(tokens) if token.kind == "count")
    return has(after, "hint", "statistic", "series", "narration")


def _judge_grain(draft: Draft, tokens: list[Token], notes: Notes) -> None:
    days = draft.when.days
    length = (days.last - days.first).days + 1 if days else 0
    for token in tokens:
        if token.kind != "grain" or length <= _GRAIN_DAYS[token.value]:
            continue
        if draft.tool in SERIES_TOOLS and (not draft.asks or token.text == "hourly"):
            notes.left_out.append(f"The figures cover the whole period, not each {token.value}.")
        elif draft.tool not in FORECAST_TOOLS:
            notes.qualified = True


def _study(draft: Draft, tokens: list[Token], base: Draft, notes: Notes) -> Draft:
    metrics, statistics = values(tokens, "metric"), values(tokens, "statistic")
    asks = [metric for metric in metrics if metric in ("voltage_violations", "line_overloads")]
    if "voltage" in metrics:
        asks += [f"{end}_voltage" for end in ("min", "max") if end in statistics or not statistics]
    if "loading" in metrics:
        asks.append("max_line_loading")
    named_study = has(tokens, "element", "study", "outage")
    notes.hesitate(statistics and not metrics and not named_study)
    named = draft.tool != OUTAGES and has(tokens, "station", "pick", "lines", "circuits")
    spared = draft.tool != OUTAGES and has(denied(tokens), "lines") and base.tool != OUTAGES
    notes.doubt("negation", spared)
    notes.left_out += [_WHOLE_GRID] * (named or "watched" in metrics)
    notes.left_out += [_OWN_LIMITS] * ("threshold" in metrics)
    notes.qualified |= has(tokens, "country", "capital")
    if draft.when == When() and has(tokens, "present") and draft.tool != OUTAGES:
        draft = replace(draft, when=When(now=True), assumes_now=True)
    return replace(draft, asks=tuple(asks) or (base.asks if base.tool == draft.tool else ()))


def as_answer(tokens: list[Token], awaits: str) -> list[Token]:
    """After "at what time?", a bare number is an hour."""
    numbers = [token for token in tokens if token.kind == "number"]
    if awaits != "hour" or len(numbers) != 1 or has(tokens, *CLOCKS, *NETWORK):
        return tokens
    hour = numbers[0].value
    clock = Token("clock", Clock(hour, either_half=1 <= hour <= 11 and numbers[0].text[0] != "0"))
    return [clock if token.kind == "number" else token for token in tokens]
