"""Where a TSO's own table has its times, and on which clock."""

import re
from dataclasses import replace
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow.compute as pc

from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.measurement_files.contents import NoDataError, TableOptions
from gridwarden_twin.measurement_files.sheets.sheet import Sheet
from gridwarden_twin.measurement_files.tables import options as told
from gridwarden_twin.measurement_files.tables.series import clock_in
from gridwarden_twin.measurement_files.tables.spellings import CLOCK_NAMES
from gridwarden_twin.measurement_files.tables.stamps import read_stamps
from gridwarden_twin.measurement_files.tables.table import Header, Table
from gridwarden_twin.measurement_files.wording import listed, quoted, words

_TIME_OF_DAY = re.compile(r"\d\d?:\d\d(?!.* - )")
_ENDS = {"end", "ending", "to", "until"}
_STARTS = {"start", "begin", "beginning", "from"}


def time_columns(sheet: Sheet, header: Header, options: TableOptions) -> list[int]:
    """One column, or one of dates and then one of times of day."""
    first = header.first_row + header.rows
    if first >= len(sheet):
        raise NoDataError("the table has a header but no rows.")
    cells = sheet.row(first)
    dated = told.time_positions(sheet, header)
    dates = [at for at in dated if ":" not in cells[at]]
    clocks = [at for at, cell in enumerate(cells) if _TIME_OF_DAY.match(cell)]
    if options.time_column is not None:
        dated = [told.required_position(header, options.time_column)]
    if len(dated) != 1:
        raise InvalidInputError(
            "it is not clear which column has the start of each interval, written like "
            f"2024-03-31 14:00. Name one of {listed(header.headings)} with --time-column."
        )
    if dated[0] in dates and len(clocks) == 1:
        return [*dated, *clocks]
    if dated[0] in clocks and len(dates) == 1:
        return [*dates, *dated]
    return dated


def with_whole_times(table: Table, positions: list[int]) -> Table:
    """Joins the time of day to its date, under both headings."""
    headings, columns = list(table.header.headings), list(table.body.columns)
    heading = " ".join(headings[at] for at in positions)
    said = set(words(heading).split())
    if said & _ENDS and not said & _STARTS:
        raise InvalidInputError(
            f"column {quoted(heading)} seems to hold the end of each interval. Samples are stamped "
            "with their start: add a column of starts or, if these are starts, rename it."
        )
    headings[positions[0]] = heading
    columns[positions[0]] = pc.binary_join_element_wise(*(columns[at] for at in positions), " ")
    header = replace(table.header, headings=headings)
    return replace(table, header=header, body=replace(table.body, columns=columns))


def zone_of(table: Table, options: TableOptions) -> tzinfo | None:
    """Refuses a --timezone that the heading contradicts, unless the times need neither."""
    column = table.column(table.time_position)
    given = told.given_zone(options)
    if given is None:
        return clock_in(column.heading)
    # "UTC+2" does not say UTC.
    said = words(re.sub(r"[A-Za-z]+ ?[+-] ?\d", "", column.heading)).split()
    names = [word for word in said if word in CLOCK_NAMES]
    contradicted = names and not _keeps(given, names[0])
    if contradicted and np.isnan(read_stamps(column)[0].offsets_s).any():
        raise InvalidInputError(
            f"column {quoted(column.heading)} says that it is in {names[0].upper()}, but "
            f"--timezone says {given}. Correct one of them."
        )
    return given


def _keeps(zone: tzinfo, clock_name: str) -> bool:
    """A fixed offset may stand for a clock, as for a table that stays on CET all year."""
    clock = ZoneInfo(CLOCK_NAMES[clock_name].zone)
    seasons = [datetime(2024, month, 15, tzinfo=zone) for month in (1, 7)]
    own = {season.utcoffset() for season in seasons}
    return own <= {season.astimezone(clock).utcoffset() for season in seasons}
