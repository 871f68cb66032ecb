"""The samples of one Period in an API document."""

import re
from datetime import datetime
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from gridwarden_contracts.times import FIRST_YEAR, LAST_YEAR
from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.measurement_files import limits
from gridwarden_twin.measurement_files.contents import Integers, Values
from gridwarden_twin.measurement_files.wording import quoted

# The API has cut replies at this many points without saying so.
_CUT_AT_POINTS = 1_000


class Period(NamedTuple):
    starts_s: Integers
    length_s: int
    values: Values
    may_be_cut: bool


def text_of(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def read_period(period: Element, *, repeats: bool) -> Period:
    """With `repeats` (curve type A03), a point holds until the next one or the Period's end."""
    start_s, end_s = (
        _instant_s(text_of(period, f"timeInterval/{end}")) for end in ("start", "end")
    )
    length_s = _resolution_s(text_of(period, "resolution"))
    count, remainder = divmod(end_s - start_s, length_s)
    where = f"the Period from {text_of(period, 'timeInterval/start')}"
    if count < 1 or remainder:
        raise InvalidInputError(f"{where} does not last a whole number of its intervals.")
    limits.at_most(limits.MAX_SAMPLES, count, "samples")
    values = np.full(count, np.nan)
    given = np.zeros(count, dtype=np.bool_)
    points = period.findall("Point")
    for point in points:
        position = text_of(point, "position")
        index = int(position) - 1 if re.fullmatch(r"[0-9]{1,9}", position) else -1
        if not 0 <= index < count or given[index]:
            raise InvalidInputError(
                f"{where} has the position {quoted(position)} twice, or outside 1 to {count}."
            )
        given[index] = True
        values[index] = _amount(point, f"{where}, position {position}")
    may_be_cut = len(points) == _CUT_AT_POINTS and not given[-1]
    if repeats:
        values = values[np.maximum.accumulate(np.where(given, np.arange(count), 0))]
    if may_be_cut:
        values[np.flatnonzero(given)[-1] + 1 :] = np.nan
    return Period(start_s + length_s * np.arange(count), length_s, values, may_be_cut)


def _amount(point: Element, where: str) -> float:
    text = text_of(point, "quantity") or text_of(point, "price.amount")
    try:
        return float(text)
    except ValueError:
        raise InvalidInputError(f"{where}: {quoted(text)} is not a number.") from None


def _instant_s(text: str) -> int:
    try:
        instant = datetime.fromisoformat(text)
    except ValueError:
        instant = None
    if instant is None or instant.tzinfo is None or not FIRST_YEAR <= instant.year <= LAST_YEAR:
        raise InvalidInputError(f"{quoted(text)} is not a time such as 2024-09-01T22:00Z.")
    return int(instant.timestamp())


def _resolution_s(text: str) -> int:
    found = re.fullmatch(r"PT([1-9]\d?)([MH])", text)
    seconds = int(found[1]) * (60 if found[2] == "M" else 3600) if found else 0
    if not seconds or 3600 % seconds:
        raise InvalidInputError(
            f"the resolution {quoted(text)} is not an hour or a whole fraction of an hour."
        )
    return seconds
