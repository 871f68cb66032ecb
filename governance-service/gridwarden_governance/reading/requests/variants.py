"""Whether a request means what was measured, what was forecast, or both."""

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.requests.drafts import Draft, Quantity
from gridwarden_governance.reading.requests.work import forecasts
from gridwarden_governance.reading.sentences.negation import denied
from gridwarden_governance.reading.words.kinds import TIME
from gridwarden_governance.reading.words.tokens import Token, has, values


def with_variants(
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
        if not (flags or True in inherited or "error" in values(tokens, "comparison")):
            # Nobody spoke of a forecast, so the other side is unknown.
            notes.doubt("comparison")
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
