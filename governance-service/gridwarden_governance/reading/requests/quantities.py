"""Which series a request means, and which of its statistics."""

import re
from collections.abc import Sequence

from gridwarden_contracts.reading import Option
from gridwarden_contracts.series import describe
from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.objections import question, refusal
from gridwarden_governance.reading.requests.drafts import Draft, Quantity
from gridwarden_governance.reading.requests.work import forecasts
from gridwarden_governance.reading.sentences.negation import denied
from gridwarden_governance.reading.words.kinds import TIME
from gridwarden_governance.reading.words.tokens import Token, has, kind_at, values

_WINDS = ("wind", "generation.wind", "weather.wind_speed")
_SEVERAL = {
    "ramp": ("max_ramp_up", "max_ramp_down"),
    "range": ("max", "min"),
    "threshold": ("max", "min"),
}
_LISTED = 8


def read_quantities(
    tokens: list[Token], base: Draft, stored: Sequence[str], notes: Notes
) -> tuple[str, tuple[Quantity, ...], tuple[str, ...]]:
    """The tool, its series and the statistics asked for."""
    sources = _sources(tokens, base, stored, notes)
    asks = _asks(tokens)
    comparing = has(tokens, "comparison", "versus")
    quantities = _with_variants(tokens, sources, base, comparing, notes)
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


def series_name(quantity: Quantity, stored: Sequence[str]) -> str:
    source, forecast = quantity
    if source == "wind":
        text = "Do you mean the output of the wind farms, or the wind speed?"
        raise question("ambiguous_series", text, "wind output", "wind speed")
    name = source
    if forecast:
        family, _, member = source.partition(".")
        name = f"{family}_forecast.{member or 'total'}"
        name = "load.forecast" if source in ("load.actual", "load.forecast") else name
    if name in stored:
        return name
    family = "generation_forecast" if forecast else source
    choices = [name for name in stored if not source or name.startswith(f"{family}.")]
    kind, _, country = source.partition(" ")
    choices = _flows(country, stored) if kind == "flow" else choices
    if kind in ("", "generation", "flow") and choices:
        choices = [name for name in choices if source or ("forecast" in name) == forecast]
        options = (_option(name) for name in choices[:_LISTED])
        raise question("ambiguous_series", "Which series do you mean?", *options)
    held = ", ".join(kind.label for name in stored[: 4 * _LISTED] if (kind := describe(name)))
    raise refusal("unknown_series", f"I hold no such series. The series are: {held}.")


def _option(name: str) -> Option:
    kind = describe(name)
    label = kind.label if kind else name
    return Option(label=label[0].upper() + label[1:], message=name)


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
        return [_border(tokens, stored)]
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


def _border(tokens: list[Token], stored: Sequence[str]) -> str:
    """A flow's name, or "flow" and a country while the direction is open."""
    countries = [token for token in tokens if token.kind == "country"]
    if len(values(countries, "country")) != 1:
        return "flow"
    code = countries[0].value
    found = _flows(code, stored)
    inward = "inward" in values(tokens, "way") or countries[0].lead == "from"
    outward = (
        "outward" in values(tokens, "way")
        or kind_at(tokens, tokens.index(countries[0]) - 1) == "to"
    )
    if len(found) > 1 and inward != outward:
        found = [name for name in found if name.startswith(f"flow.{code}") == inward]
    return found[0] if len(found) == 1 else f"flow {code}"


def _flows(country: str, stored: Sequence[str]) -> list[str]:
    flows = [name for name in stored if name.startswith("flow.")]
    return [name for name in flows if not country or country in re.split(r"[._-]", name.upper())]


def _with_variants(
    tokens: list[Token], sources: list[str], base: Draft, comparing: bool, notes: Notes
) -> tuple[Quantity, ...]:
    named = values(tokens, "variant")
    if sources == ["price.day_ahead"]:
        named = [variant for variant in named if variant != "day_ahead"]
    flags = list(dict.fromkeys(variant != "actual" for variant in named))
    refused = values(denied(tokens), "variant")
    if has(denied(tokens), "run") and refused and has(tokens, "stored") and not flags:
        # "Do not run a forecast, show the published one."
        flags, refused = [True], []
    unchanged = base.quantities and not any(quantity.forecast for quantity in base.quantities)
    notes.doubt("negation", refused and unchanged and not (flags or has(tokens, "series", *TIME)))
    notes.doubt("negation", "actual" in refused and not forecasts(tokens))
    notes.doubt("negation", refused and "actual" not in refused and forecasts(tokens))
    if len(sources) > 1:
        notes.doubt("two series", len(flags) > 1 or True in flags)
        if not flags and not has(tokens, "series"):
            return base.quantities
        return tuple(Quantity(source, True in flags) for source in sources)
    source = sources[0]
    inherited = [quantity.forecast for quantity in base.quantities]
    if (
        comparing
        and len(flags) < 2
        and (flags or inherited or "error" in values(tokens, "comparison"))
    ):
        if flags == [False] and True not in inherited and not has(tokens, "versus"):
            return (Quantity(source),)
        flags = [False, True]
    if flags or refused:
        return tuple(Quantity(source, flag) for flag in flags or [False])
    if has(tokens, "stored") and base.tool == "run_load_forecast":
        return (Quantity(source, True),)
    return tuple(
        Quantity(source, flag) for flag in _inherited_variants(tokens, source, base, notes)
    )


def _inherited_variants(tokens: list[Token], source: str, base: Draft, notes: Notes) -> list[bool]:
    """ "And wind?" is a forecast after the solar forecast, but not after the load forecast."""
    inherited = list(dict.fromkeys(quantity.forecast for quantity in base.quantities)) or [False]
    if not has(tokens, "series") or True not in inherited:
        return inherited
    if source not in ("load.actual", "generation.solar", "generation.wind", "generation"):
        return [False]
    if has(tokens, "same", "corrected", "answers", "instead", "forecast_first"):
        return inherited
    akin = source[:4] == base.quantities[0].source[:4]
    notes.doubt(
        "actual or forecast",
        not has(tokens, "continues", "added") or not (akin or has(tokens, "hint", "follows")),
    )
    return inherited if akin else [False]
