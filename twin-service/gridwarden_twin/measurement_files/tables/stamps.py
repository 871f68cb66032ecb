"""A column of times, or of "start - end" intervals, as it is written.

Each cell is cut into its date, its hour and the rest. A year has few different ones of each, so
they can be parsed with care, one by one, at little cost.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gridwarden_twin.measurement_files.contents import Integers, Values
from gridwarden_twin.measurement_files.sheets.sheet import Texts, as_mask, distinct
from gridwarden_twin.measurement_files.tables import spellings
from gridwarden_twin.measurement_files.tables.table import Column

DAY_S = 86_400
_EPOCH = date(1970, 1, 1)
_Parsed = TypeVar("_Parsed")


@dataclass(frozen=True, eq=False)
class Stamps:
    walls_s: Integers  # what the clock showed, counted from 1970
    offsets_s: Values  # NaN where the cell does not say
    zones: frozenset[str]  # of the clocks that cells name, such as CET

    def take(self, rows: Integers) -> "Stamps":
        return Stamps(self.walls_s[rows], self.offsets_s[rows], self.zones)


def read_stamps(column: Column) -> tuple[Stamps, Stamps | None]:
    """The starts, and the ends if the cells are intervals."""
    cells = column.cells
    if not as_mask(pc.string_is_ascii(cells)).all():
        cells = pc.replace_substring_regex(pc.utf8_normalize(cells, "NFKC"), "[–—]", "-")
    halves = pc.split_pattern(cells, " - ", max_splits=1)
    is_interval = pc.list_value_length(halves).to_numpy() == 2
    if not is_interval.any():
        return _stamps(column, cells, spellings.parse_date), None
    if not is_interval.all():
        raise column.fault(is_interval.argmin(), "is not an interval, as the other rows are.")
    starts, ends = (pc.utf8_trim_whitespace(pc.list_element(halves, half)) for half in (0, 1))
    parse_date = cache(spellings.parse_date)
    return _stamps(column, starts, parse_date), _stamps(column, ends, parse_date)


def _stamps(column: Column, cells: Texts, parse_date: Callable[[str], date]) -> Stamps:
    has_time = pc.match_substring(cells, ":")
    if not as_mask(has_time).all():
        # A spreadsheet shows midnight as the bare date.
        cells = pc.if_else(has_time, cells, pc.binary_join_element_wise(cells, "00:00", " "))
    pieces = pc.split_pattern(cells, ":", max_splits=1)
    before = pc.list_element(pieces, 0)
    dates = pc.utf8_slice_codeunits(before, 0, -2)
    days, day_of = _parse_distinct(column, dates, parse_date)
    hour_texts = pc.utf8_slice_codeunits(before, -2)
    hours, hour_of = _parse_distinct(column, hour_texts, spellings.parse_hour)
    rests, rest_of = _parse_distinct(column, pc.list_element(pieces, 1), spellings.parse_after_hour)

    half_days_s = np.array([rest.half_day_s for rest in rests], dtype=np.float64)[rest_of]
    twelve_hour = ~np.isnan(half_days_s)
    _check_day_first(column, pc.unique(dates), days, day_of, twelve_hour=bool(twelve_hour.any()))
    hours_s = np.array(hours)[hour_of] * 3600
    hours_s[twelve_hour] = hours_s[twelve_hour] % 43_200 + half_days_s[twelve_hour]
    times_s = hours_s + np.array([rest.seconds for rest in rests])[rest_of]
    if (times_s > DAY_S).any():
        raise column.fault(times_s.argmax(), spellings.NOT_A_TIME)
    return Stamps(
        np.array([(day - _EPOCH).days for day in days])[day_of] * DAY_S + times_s,
        np.array([rest.offset_s for rest in rests], dtype=np.float64)[rest_of],
        frozenset(rest.zone for rest in rests if rest.zone),
    )


def _parse_distinct(
    column: Column, pieces: Texts, parse: Callable[[str], _Parsed]
) -> tuple[list[_Parsed], Integers]:
    texts, codes = distinct(pieces)
    parsed = []
    for code, text in enumerate(texts):
        try:
            parsed.append(parse(text))
        except spellings.SpellingError as error:
            raise column.fault((codes == code).argmax(), str(error)) from None
    return parsed, codes


def _check_day_first(
    column: Column, texts: pa.Array, days: list[date], day_of: Integers, *, twelve_hour: bool
) -> None:
    """Refuses dates that could be month-first, where the file gives reason to think they are."""
    others = []
    for text in texts.to_pylist():
        if (other := spellings.month_first_reading(text)) is None:
            return
        others.append(other)
    differs = np.array([day != other for day, other in zip(days, others, strict=True)])
    closer_together = max(others) - min(others) < max(days) - min(days)
    if differs.any() and (closer_together or twelve_hour):
        raise column.fault(
            differs[day_of].argmax(),
            "is ambiguous: dates are read day first, but these look month-first. "
            "Write them as 2024-03-31.",
        )
