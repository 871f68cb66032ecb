"""The old platform's workbooks, which give each date once, above its "00:00 - 01:00" rows."""

import re
from dataclasses import replace
from datetime import date, timedelta

from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.measurement_files.sheets.sheet import Sheet, from_rows
from gridwarden_twin.measurement_files.tables.spellings import SpellingError, parse_date

_INTERVAL = re.compile(r"(\d\d:\d\d) - (\d\d:\d\d)")


def with_full_times(sheet: Sheet) -> Sheet:
    """The same table with a date in every row and one header. Any other sheet stays as it is."""
    if not any(_INTERVAL.fullmatch(row[0]) for row in sheet.top_rows()):
        return sheet
    day, in_body = None, False
    rows: dict[int, list[str]] = {}
    header: list[list[str]] = []
    for index, row in enumerate(sheet.top_rows(len(sheet))):
        if found := _INTERVAL.fullmatch(row[0]):
            if day is None:
                return sheet
            end_day = day + timedelta(days=found[2] == "00:00")
            rows[index], in_body = [f"{day} {found[1]} - {end_day} {found[2]}", *row[1:]], True
        elif named := _day_of(row):
            day = named
        elif not in_body:
            header.append(row)
            rows[index] = row
        elif row not in header:
            raise InvalidInputError(
                f"row {sheet.row_numbers[index]} is not a date, an interval or the first day's "
                "header. Export the table as CSV."
            )
    joined = from_rows(rows.values(), point_is_decimal=sheet.point_is_decimal)
    kept = list(rows)
    return replace(joined, row_numbers=sheet.row_numbers[kept], widths=sheet.widths[kept])


def _day_of(row: list[str]) -> date | None:
    try:
        return None if any(row[1:]) else parse_date(row[0])
    except SpellingError:
        return None
