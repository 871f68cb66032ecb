"""Finds a table's headings and body among titles, unit rows, repeated headers and totals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
import pyarrow.compute as pc

from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.measurement_files.contents import Integers, NoDataError, Skipped
from gridwarden_twin.measurement_files.sheets.sheet import Sheet, Texts, as_mask
from gridwarden_twin.measurement_files.wording import quoted

_MOST_HEADER_ROWS = 4
_MOST_FOOTER_ROWS = 5
_DATA = re.compile(r"^\W*\d|\d:\d\d")
_DATE = re.compile(r"\d+\W\w+\W+\d|\d:\d\d|^[\d.]{5,}$")


@dataclass(frozen=True, eq=False)
class Column:
    heading: str
    cells: Texts
    row_numbers: Integers

    def fault(self, index: int | np.integer, problem: str) -> InvalidInputError:
        column = f"column {quoted(self.heading)}" if self.heading else "unnamed column"
        cell = quoted(self.cells[int(index)].as_py())
        return InvalidInputError(f"row {self.row_numbers[index]}, {column}: {cell} {problem}")


@dataclass(frozen=True, eq=False)
class Header:
    titles: Sequence[str]  # the cells above it
    names: Sequence[str]  # its first row
    headings: Sequence[str]  # all of its rows, joined
    first_row: int
    rows: int


@dataclass(frozen=True, eq=False)
class Table:
    header: Header
    body: Sheet
    time_position: int
    skipped: tuple[Skipped, ...]

    def column(self, position: int) -> Column:
        heading = self.header.headings[position]
        if position >= self.body.widths.min():
            short = self.body.row_numbers[self.body.widths.argmin()]
            raise InvalidInputError(
                f"row {short} ends before column {quoted(heading)}. "
                "If the file is truncated, download or export it again."
            )
        return Column(heading, self.body.columns[position], self.body.row_numbers)


def header_at(top_rows: Sequence[Sequence[str]], first_row: int) -> Header:
    """Rows without a number or a time continue the header: its units, or its lower levels."""
    below = top_rows[first_row + 1 : first_row + _MOST_HEADER_ROWS]
    levels = [top_rows[first_row], *takewhile(lambda row: not any(map(_DATA.search, row)), below)]
    stacks: list[list[str]] = []
    for cells in zip(*levels, strict=True):
        # A merged cell leaves its text in the first of its columns only.
        merged = next((depth for depth, cell in enumerate(cells) if cell), 0) if stacks else 0
        stacks.append([*(stacks[-1][:merged] if merged else []), *cells[merged:]])
    headings = [" ".join(dict.fromkeys(filter(None, stack))) for stack in stacks]
    titles = [cell for row in top_rows[:first_row] for cell in row if cell]
    return Header(titles, levels[0], headings, first_row, len(levels))


def table_under(sheet: Sheet, header: Header, time_position: int) -> Table:
    body = _without_repeated_headers(
        sheet.rows(slice(header.first_row + header.rows, None)), header
    )
    last_times = body.columns[time_position][-_MOST_FOOTER_ROWS:].to_pylist()
    footer = next((n for n, time in enumerate(reversed(last_times)) if _DATE.search(time[:40])), 0)
    end = len(body) - footer
    skipped = [Skipped(f"row {n}", "below the table, with no time") for n in body.row_numbers[end:]]
    body = body.rows(slice(end))
    if not len(body):
        raise NoDataError("the table has a header but no rows.")
    _check_widths(body, int(sheet.widths[header.first_row]))
    return Table(header, body, time_position, tuple(skipped))


def _without_repeated_headers(body: Sheet, header: Header) -> Sheet:
    """Files that were joined end to end keep their headers."""
    repeats = np.ones(len(body), dtype=np.bool_)
    for column, name in zip(body.columns, header.names, strict=True):
        repeats &= as_mask(pc.equal(column, name))
        if not repeats.any():
            return body
    return body.rows(~repeats)


def _check_widths(body: Sheet, header_width: int) -> None:
    """A field too few or too many moves the values after it under the wrong headings."""
    usual = min(int(np.bincount(body.widths).argmax()), header_width)
    wrong = body.widths < usual
    for column in body.columns[usual:]:
        wrong |= as_mask(pc.not_equal(column, "")) & (body.widths > header_width)
    if wrong.any():
        at = wrong.argmax()
        raise InvalidInputError(
            f"row {body.row_numbers[at]} has {body.widths[at]} fields where {usual} are expected. "
            "It is truncated, or a value holds the separator and needs quotes."
        )
