"""Which series a request means, and which of its statistics."""

from collections.abc import Sequence

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.requests.drafts import Draft, Quantity
from gridwarden_governance.reading.requests.series_names import border
from gridwarden_governance.reading.requests.variants import with_variants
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
        notes.doubt("comparison", len(quantities) > 2 or (len(quantities) == 1 and measures))
        if subtracts:
            if quantities[0].source == quantities[1].source and "minus" not in (
                t.text for t in tokens
            ):
                # The forecast is the reference, whichever was named first.
                quantities = tuple(sorted(quantities))
            return "compare_series", quantities, ()
    elif base.tool == "compare_series" and len(quantities) == 2:
        notes.doubt("comparison", asks)
        return "compare_series", quantities, ()
    if has(tokens, "also") and not values(tokens, "series"):
        return "get_timeseries", quantities, asks or base.asks
    return "get_timeseries", quantities, asks or (base.asks if base.family == "series" else ())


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
        and not has(tokens, "variant")
        and "error" not in values(tokens, "comparison")
        and not has(tokens, "date")
    ):
        sources = list(dict.fromkeys([*inherited[:1], *sources]))
    if "wind" in sources:
        wind = _which_wind(tokens, sources, inherited)
        sources = list(dict.fromkeys(wind if source == "wind" else source for source in sources))
    if "generation.solar" in sources and "weather.irradiance" in hints:
        notes.doubt("two series")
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
