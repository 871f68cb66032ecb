"""A grid of text, held by column so that it can be parsed without a loop over its rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gridwarden_twin.measurement_files import limits
from gridwarden_twin.measurement_files.contents import Integers, Mask

Texts: TypeAlias = Any  # a pyarrow array of strings; pyarrow ships no types

_BATCH_ROWS = 4_000
# A header is looked for this far down, below any titles and export details.
_TOP_ROWS = 40


@dataclass(frozen=True, eq=False)
class Sheet:
    """Cells are trimmed. Empty rows are left out, and the others keep their numbers."""

    columns: Sequence[Texts]
    row_numbers: Integers
    widths: Integers  # the fields that each row really had
    point_is_decimal: bool  # whether 1.234 is sure not to mean 1234
    name: str = ""

    def __len__(self) -> int:
        return len(self.row_numbers)

    def row(self, index: int) -> list[str]:
        return [column[index].as_py()[: limits.MAX_CELL_CHARACTERS] for column in self.columns]

    def top_rows(self, count: int = _TOP_ROWS) -> list[list[str]]:
        """With overlong cells cut, since patterns are matched against every one."""
        cut = (
            pc.utf8_slice_codeunits(c[:count], 0, limits.MAX_CELL_CHARACTERS) for c in self.columns
        )
        columns = [column.to_pylist() for column in cut]
        return [list(row) for row in zip(*columns, strict=True)]

    def rows(self, which: slice | Mask) -> "Sheet":
        if isinstance(which, slice):
            columns = [column[which] for column in self.columns]
        else:
            columns = [column.filter(which) for column in self.columns]
        return replace(
            self, columns=columns, row_numbers=self.row_numbers[which], widths=self.widths[which]
        )


def as_mask(flags: Any) -> Mask:
    return np.asarray(flags.to_numpy(zero_copy_only=False), dtype=np.bool_)


def distinct(texts: Texts) -> tuple[list[str], Integers]:
    """The different texts in order of appearance, and which of them each row has."""
    encoded = texts.dictionary_encode()
    return encoded.dictionary.to_pylist(), encoded.indices.to_numpy().astype(np.int64)


def from_columns(columns: Sequence[Texts], widths: Integers, *, point_is_decimal: bool) -> Sheet:
    filled = np.zeros(len(widths), dtype=np.bool_)
    for column in columns:
        filled |= pc.binary_length(column).to_numpy() > 0
    sheet = Sheet(columns, np.arange(1, len(widths) + 1), widths, point_is_decimal)
    return sheet if filled.all() else sheet.rows(filled)


def from_rows(rows: Iterable[Sequence[str]], *, point_is_decimal: bool) -> Sheet:
    """In batches, because a Python string takes ten times the memory of a cell."""
    remaining = iter(rows)
    pieces: list[list[Texts]] = []
    widths: list[int] = []
    while batch := list(islice(remaining, _BATCH_ROWS)):
        batch_widths = list(map(len, batch))
        width = max(*batch_widths, len(pieces))
        limits.at_most(limits.MAX_COLUMNS, width, "columns")
        limits.at_most(limits.MAX_CELLS, width * (len(widths) + len(batch)), "cells")
        pieces += [[pa.repeat("", len(widths))] for _ in range(width - len(pieces))]
        for column, piece in zip(pieces, _transposed(batch, width), strict=True):
            column.append(piece)
        widths += batch_widths
    columns = [pa.concat_arrays(pieces.pop(0)) for _ in range(len(pieces))]
    return from_columns(columns, np.array(widths, np.int64), point_is_decimal=point_is_decimal)


def _transposed(rows: list[Sequence[str]], width: int) -> list[Texts]:
    """Short rows are padded from one more row, which holds an empty cell."""
    ragged = pa.array([*rows, [""]], pa.list_(pa.string()))
    cells = pc.utf8_trim_whitespace(ragged.values)
    offsets = ragged.offsets.to_numpy()
    firsts, ends, padding = offsets[:-2], offsets[1:-1], offsets[-2]
    return [cells.take(np.where(firsts + at < ends, firsts + at, padding)) for at in range(width)]
