"""Finds the times and numbers that a text states."""

import re
from dataclasses import dataclass
from datetime import datetime

_INSTANT = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[+-]\d\d:\d\d|Z)")
# Terms of the trade and references to facts, whose digits are no quantities.
_TERMS = re.compile(r"\b[ND]-1\b|\{?\b[FP]\d{1,4}\b\}?")
_UNITS = r"MWh|MW/h|MW|MVA|GW|kV|km|pu|%|°C|m/s|W/m²|EUR/MWh"
_NUMBER = re.compile(
    rf"((?<![\w.)-])-)?(\d+(?:,\d{{3}}(?!\d))*)(?:\.(\d+))?(?: ?({_UNITS})(?![\w/]))?"
)
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_IN_WORDS = re.compile(
    rf"\b({'|'.join(_SMALL)}|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|(hundred|thousand|million|billion|dozen)s?)\b"
)


@dataclass(frozen=True)
class Quantity:
    value: float
    decimals: int
    unit: str

    def states(self, exact: float) -> bool:
        """Whether this is `exact`, rounded to the places shown."""
        return abs(self.value - exact) <= 0.5 * 10.0**-self.decimals + 1e-4 * (self.decimals < 4)

    def __str__(self) -> str:
        return f"{self.value:.{self.decimals}f} {self.unit}".strip()


def instants(text: str) -> set[datetime]:
    return {each for found in _INSTANT.findall(text) if (each := _instant(found))}


def without_instants(text: str) -> str:
    return _INSTANT.sub(lambda found: " " if _instant(found[0]) else found[0], text)


def numbers(text: str) -> list[Quantity]:
    """Apart from those within a whole instant."""
    bare = without_instants(text)
    return [
        Quantity(float(f"{sign}{whole.replace(',', '')}.{fraction}0"), len(fraction), unit)
        for sign, whole, fraction, unit in _NUMBER.findall(_TERMS.sub(" ", bare))
    ]


def number_words(text: str) -> list[tuple[str, int | None]]:
    """Each with its value, if it is a small one. Larger ones are never taken as supported."""
    words = [found[0] for found in _IN_WORDS.finditer(text.casefold())]
    return [(word, _SMALL.index(word) if word in _SMALL else None) for word in words]


def _instant(text: str) -> datetime | None:
    try:
        # A reply shows no fraction of a second.
        return datetime.fromisoformat(text[:11] + text[11:].replace(" ", "")).replace(microsecond=0)
    except ValueError:
        return None
