"""Numbers with either decimal mark. One table uses one mark, and 1,234 alone does not show it."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gridwarden_twin.measurement_files.contents import Mask, Values
from gridwarden_twin.measurement_files.sheets.sheet import Texts, as_mask
from gridwarden_twin.measurement_files.tables.table import Column

_NO_VALUE = pa.array(["", "-", "–", "n/e", "n/a", "#n/a", "na", "nan", "null", "none"])
_GROUP_SPACES = "[ '’\u00a0\u202f\u2009]"
_OTHER_MARK = {".": ",", ",": "."}


def read_numbers(columns: Sequence[Column], *, point_is_decimal: bool) -> list[Values]:
    """NaN where a cell says that it has no value."""
    texts = [_without_blanks(column.cells) for column in columns]
    if point_is_decimal and (plain := _plain(texts)) is not None:
        return plain
    texts = [pc.replace_substring(text, "−", "-") for text in texts]
    mark = _decimal_mark(columns, texts, point_is_decimal)
    return [_with_mark(column, text, mark) for column, text in zip(columns, texts, strict=True)]


def _without_blanks(cells: Texts) -> Texts:
    blank = pc.is_in(pc.ascii_lower(cells), _NO_VALUE)
    return pc.if_else(blank, pa.scalar(None, pa.string()), cells)


def _floats(text: Texts) -> Values:
    return np.asarray(text.cast(pa.float64()).to_numpy(zero_copy_only=False), dtype=np.float64)


def _plain(texts: Sequence[Texts]) -> list[Values] | None:
    """The quick way, for numbers as programs write them."""
    try:
        return [_floats(text) for text in texts]
    except pa.ArrowInvalid:
        return None


def _matches(text: Texts, pattern: str) -> Mask:
    return as_mask(pc.match_substring_regex(text, pattern).fill_null(False))


def _fits(text: Texts, mark: str) -> Mask:
    point, group = re.escape(mark), re.escape(_OTHER_MARK[mark])
    ungrouped = rf"(\d+({point}\d*)?|{point}\d+)([eE][+-]?\d+)?"
    grouped = rf"[1-9]\d{{0,2}}(({group}\d{{3}})+|({_GROUP_SPACES}\d{{3}})+)({point}\d+)?"
    return _matches(text, f"^[+-]?({ungrouped}|{grouped})$")


def _decimal_mark(columns: Sequence[Column], texts: Sequence[Texts], point_is_decimal: bool) -> str:
    only_point = only_comma = 0
    for text in texts:
        point, comma = _fits(text, "."), _fits(text, ",")
        only_point += int((point & ~comma).sum())
        only_comma += int((comma & ~point).sum())
    if only_point or only_comma:
        return "." if only_point >= only_comma else ","
    for column, text in zip(columns, texts, strict=True):
        unsure = _matches(text, "," if point_is_decimal else "[.,]") & _fits(text, ".")
        if unsure.any():
            raise column.fault(
                unsure.argmax(),
                "could have a decimal mark or a thousands separator. Save the file with commas "
                "between fields, decimal points and no thousands separators.",
            )
    return "."


def _with_mark(column: Column, text: Texts, mark: str) -> Values:
    wrong = as_mask(text.is_valid()) & ~_fits(text, mark)
    if wrong.any():
        raise column.fault(
            wrong.argmax(), f"is not a number such as 1234{mark}5. Correct it, or leave it empty."
        )
    group = re.escape(_OTHER_MARK[mark])
    unsure = _matches(text, rf"^[+-]?\d+{group}\d+$")
    if unsure.any() and _matches(text, r"^[+-]?\d{4}").any():
        raise column.fault(
            unsure.argmax(),
            "has a thousands separator that the column's other numbers lack, or a different "
            "decimal mark. Write it as they are written.",
        )
    bare = pc.replace_substring_regex(text, rf"{group}|{_GROUP_SPACES}|^\+", "")
    return _floats(pc.replace_substring(bare, mark, "."))
