"""Finds the stored series behind a quantity, or asks which one is meant."""

import re
from collections.abc import Sequence

from gridwarden_contracts.reading import Option
from gridwarden_contracts.series import describe
from gridwarden_governance.reading.objections import question, refusal
from gridwarden_governance.reading.requests.drafts import Quantity
from gridwarden_governance.reading.words.tokens import Token, kind_at, values

_LISTED = 8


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
    sort, _, country = source.partition(" ")
    choices = _flows(country, stored) if sort == "flow" else choices
    if sort in ("", "generation", "flow") and choices:
        choices = [name for name in choices if source or ("forecast" in name) == forecast]
        options = (_option(name) for name in choices[:_LISTED])
        raise question("ambiguous_series", "Which series do you mean?", *options)
    held = ", ".join(kind.label for name in stored[: 4 * _LISTED] if (kind := describe(name)))
    raise refusal("unknown_series", f"I hold no such series. The series are: {held}.")


def _option(name: str) -> Option:
    kind = describe(name)
    label = kind.label if kind else name
    return Option(label=label[0].upper() + label[1:], message=name)


def border(tokens: list[Token], stored: Sequence[str]) -> str:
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
