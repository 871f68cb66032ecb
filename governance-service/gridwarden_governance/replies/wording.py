"""How a value, its unit and its time are written. Every quantity in a reply comes through here."""

import unicodedata
from datetime import tzinfo
from decimal import Decimal

from gridwarden_contracts import times
from gridwarden_contracts.summaries import Measure

MAX_STORED_TEXT_CHARS = 400


def one_line(stored: str) -> str:
    """Stored text cannot start a line of its own, or carry terminal or direction controls."""
    if not stored.isprintable():
        stored = "".join(" " if unicodedata.category(c).startswith("C") else c for c in stored)
    line = " ".join(stored.split())
    return line if len(line) <= MAX_STORED_TEXT_CHARS else f"{line[:MAX_STORED_TEXT_CHARS]}…"


def amount(measure: Measure) -> str:
    if isinstance(measure.value, str):
        return one_line(measure.value)
    # A number without a unit is an element's or a notification's, and is not grouped.
    number = format(Decimal(repr(measure.value + 0)).normalize(), ",f" if measure.unit else "f")
    unit = measure.unit
    if measure.value == 1 and unit.replace(" ", "").isalpha() and len(unit) > 3:
        unit = "bus" if unit == "buses" else unit.removesuffix("s")
    return f"{number} {unit}".strip()


def when(measure: Measure, zone: tzinfo) -> str:
    if measure.time and measure.until:
        return f"from {times.show(measure.time, zone)} to {times.show(measure.until, zone)}"
    return f"at {times.show(measure.time, zone)}" if measure.time else ""


def statement(measure: Measure, zone: tzinfo) -> str:
    element = f"({one_line(measure.element)})" if measure.element else ""
    parts = (f"{measure.label}:", amount(measure), when(measure, zone), element)
    return " ".join(filter(None, parts))
