"""Which series a request means, and which of its statistics."""

from collections.abc import Sequence

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.requests.drafts import Draft, Quantity
from gridwarden_governance.reading.requests.series_names import border
from gridwarden_governance.reading.requests.variants import with_variants
from gridwarden_governance.reading.requests.work import forecasts
from gridwarden_governance.reading.sentences.negation import denied
from gridwarden_governance.reading.words.tokens import Token, has, values

_WINDS = ("wind", "generation.wind", "weather.wind_speed")
_SEVERAL = {
    "ramp": ("max_ramp_up", "max_ramp_down"),
    "range": ("max", "min"),
    "threshold": ("max", "min"),
}


def read_quantities(
    tokens: list[Token], base: Draft, stored: Sequence[str], notes: Notes
) -> tuple[str, tuple[Quantity, ...], tuple[str, ...]]:
    """The tool, its series and the statistics asked for."""
    sources = _sources(tokens, base, stored, notes)
    asks = _asks(tokens)
    if revised := _revised_comparison(tokens, sources, base, notes):
        return "compare_series", revised, ()
    comparing = has(tokens, "comparison", "versus")
    quantities = with_variants(tokens, sources, base, comparing, notes)
    notes.doubt(
        "two series",
        len(quantities) > 1
        and not comparing
        and not has(tokens, "and")
        and quantities != base.quantities
        and len(base.quantities) < 2,
    )
    notes.doubt("negation", has(denied(tokens), "statistic") and not asks)
    if comparing:
        measures = {"error", "difference"} & set(values(tokens, "comparison"))
        of_peaks = measures == {"difference"} and _statistic_follows(tokens)
        subtracts = len(quantities) == 2 and (not asks or (measures and not of_peaks))
        paired = measures or any(t.kind == "series" and t.lead == "with" for t in tokens)
        notes.doubt("comparison", len(quantities) > 2 or (len(quantities) == 1 and paired))
        if subtracts:
            if quantities[0].source == quantities[1].source and not _gives_order(tokens):
                # The forecast is the reference, unless it is what is being rated.
                quantities = tuple(sorted(quantities, reverse=has(tokens, "accuracy")))
            return "compare_series", quantities, ()
    elif base.tool == "compare_series" and len(quantities) == 2:
        notes.doubt("comparison", asks)
        return "compare_series", quantities, ()
    if has(tokens, "also") and not values(tokens, "series"):
        return "get_timeseries", quantities, asks or base.asks
    return "get_timeseries", quantities, asks or (base.asks if base.family == "series" else ())


def _gives_order(tokens: list[Token]) -> bool:
    """A subtraction, or the measurement named first: "MAPE of the load against the forecast"."""
    kinds = [token.kind for token in tokens if token.value != "actual"]
    ahead = kinds[: kinds.index("variant")] if "variant" in kinds else []
    measured_first = values(tokens, "variant")[:1] == ["actual"] and forecasts(tokens)
    measured_first |= "series" in ahead and "versus" in ahead
    return measured_first or any(token.text == "minus" for token in tokens)


def _revised_comparison(
    tokens: list[Token], sources: list[str], base: Draft, notes: Notes
) -> tuple[Quantity, ...]:
    """The pair that a follow-up leaves when it names another series. Empty if it stands alone."""
    if base.tool != "compare_series" or not has(tokens, "series"):
        return ()
    before = [quantity.source for quantity in base.quantities]
    # Only output can stand in for another series in megawatts.
    sources = ["generation.wind" if source == "wind" else source for source in sources]
    new = [source for source in sources if source not in before]
    if len(new) != 1 or has(tokens, "variant", "statistic", "only"):
        return ()
    named = [*values(denied(tokens), "series"), *(sources if has(tokens, "instead") else ())]
    named += ["generation.wind"] * ("wind" in named)
    replaced = {source for source in before if source in named}
    if before[0] == before[1] and len(sources) == 1:
        # "Compare it with solar" may set the two measurements side by side.
        against = any(token.kind == "to" or token.lead == "with" for token in tokens)
        notes.doubt("comparison", has(tokens, "versus") or (against and has(tokens, "comparison")))
        replaced = set(before)
        if has(tokens, "ask") and not has(tokens, "same", "comparison", "instead"):
            return ()
    elif not replaced and len(sources) == 1 and has(tokens, "versus"):
        replaced = {before[1]}
    if len(replaced) != 1:
        notes.doubt("comparison", len(sources) == 1 and not has(tokens, "ask"))
        return ()
    return tuple(q._replace(source=new[0]) if q.source in replaced else q for q in base.quantities)


def _asks(tokens: list[Token]) -> tuple[str, ...]:
    asks = [ask for named in values(tokens, "statistic") for ask in _SEVERAL.get(named, (named,))]
    if any(ask.startswith("max_ramp") for ask in asks):
        asks = [ask for ask in asks if ask != "max"]
    loose_total = all(
        t.text != "energy" and "wh" not in t.text for t in tokens if t.value == "energy"
    )
    if len(asks) > 1 and loose_total and not has(tokens, "and"):
        asks = [ask for ask in asks if ask != "energy"]
    return tuple(dict.fromkeys(asks))


def _statistic_follows(tokens: list[Token]) -> bool:
    kinds = [token.kind for token in tokens]
    return "statistic" in kinds[kinds.index("comparison") :]


def _sources(tokens: list[Token], base: Draft, stored: Sequence[str], notes: Notes) -> list[str]:
    hints, refused = values(tokens, "hint"), denied(tokens)
    inherited = list(dict.fromkeys(quantity.source for quantity in base.quantities))
    sources = values(tokens, "series") or ["load.actual"] * ("load" in values(tokens, "element"))
    # The Greek for "price" is also the Greek for "value".
    if (
        inherited
        and has(tokens, "statistic")
        and all(
            t.lead == "hinted" and t.value == "price.day_ahead" and t.text[:2] in ("τι", "ti")
            for t in tokens
            if t.kind == "series"
        )
    ):
        sources = []
    notes.doubt("negation", has(refused, "series") and not sources and not hints)
    notes.doubt(
        "negation",
        set(values(refused, "series")) & set(sources)
        and not has(refused, "variant", "hint", "run"),
    )
    if not sources:
        sources = _hinted(hints, inherited) or inherited or [""]
    elif (
        has(tokens, "versus", "comparison")
        and len(sources) == 1
        and base.tool != "compare_series"
        and not has(tokens, "variant")
        and "error" not in values(tokens, "comparison")
        and not has(tokens, "date")
    ):
        sources = list(dict.fromkeys([*inherited[:1], *sources]))
    if "wind" in sources:
        wind = _which_wind(tokens, sources, inherited)
        sources = list(dict.fromkeys(wind if source == "wind" else source for source in sources))
    # The second of "wind speed and output" is only hinted at.
    rivals = (("generation.solar", "weather.irradiance"), ("weather.wind_speed", "generation"))
    notes.doubt("two series", any(named in sources and hint in hints for named, hint in rivals))
    if sources == ["flow"] or (sources[0].startswith("flow") and has(tokens, "country")):
        return [border(tokens, stored)]
    notes.qualified |= has(tokens, "country")
    return sources


def _hinted(hints: list[str], inherited: list[str]) -> list[str]:
    previous = inherited[0] if inherited else ""
    if previous in _WINDS and {"generation", "power", "weather.wind_speed"} & set(hints):
        return ["wind"]
    if "generation" in hints:
        return inherited if previous.startswith("generation") else ["generation"]
    return [hint for hint in hints if hint != "power"][:1]


def _which_wind(tokens: list[Token], sources: list[str], inherited: list[str]) -> str:
    hints = values(tokens, "hint")
    refused = values(denied(tokens), "hint", "series")
    speed = "weather.wind_speed" in (*hints, *sources)
    output = (
        bool({"generation", "power"} & set(hints))
        or "generation.wind" in sources
        or "energy" in values(tokens, "statistic")
        or "generator" in values(tokens, "element")
    )
    if speed != output:
        return "weather.wind_speed" if speed else "generation.wind"
    if speed:
        return "wind"
    if {"generation", "generation.wind"} & set(refused):
        return "weather.wind_speed"
    if "weather.wind_speed" in refused or has(tokens, "variant", "comparison", "beside_generation"):
        return "generation.wind"
    company = [source for source in (*sources, *inherited) if source != "wind"]
    if company and all(source.startswith("generation") for source in company):
        return "generation.wind"
    return "weather.wind_speed" if company == ["weather.wind_speed"] else "wind"
