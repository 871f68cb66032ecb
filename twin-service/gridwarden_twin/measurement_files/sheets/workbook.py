"""Excel workbooks, xlsx and xls."""

import io
import re
import zipfile
import zlib
from dataclasses import replace
from datetime import date, datetime, timedelta

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.measurement_files import limits
from gridwarden_twin.measurement_files.sheets.sheet import Sheet, from_rows

XLSX_SIGNATURE = b"PK\x03\x04"
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"

_CELL_COLUMN = re.compile(rb"""\sr=["']([A-Za-z]{1,7})\d""")
_CELL_ROW = re.compile(rb"""\sr=["'][A-Za-z]*(\d{1,12})""")
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def read_workbook(content: bytes) -> list[Sheet]:
    try:
        if content.startswith(XLSX_SIGNATURE):
            _check_archive(content)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            limits.at_most(limits.MAX_SERIES, len(workbook.sheet_names), "sheets")
            sheets, cells = [], 0
            for name in workbook.sheet_names:
                source = workbook.get_sheet_by_name(name)
                cells += source.height * source.width
                limits.at_most(limits.MAX_WORKBOOK_CELLS, cells, "cells in a workbook")
                if source.height:
                    sheets.append(_sheet(source))
            return sheets
    except _DAMAGE as error:
        raise InvalidInputError(
            "the workbook is truncated, damaged or protected by a password. "
            "Download or save it again."
        ) from error


def _check_archive(content: bytes) -> None:
    """Measures what the workbook library would unpack and allocate, before it does."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        declared = sum(member.file_size for member in members)
        limits.at_most(limits.MAX_UNPACKED_BYTES, declared, "bytes once unpacked")
        if "xl/workbook.xml" not in archive.namelist():
            raise InvalidInputError(
                "this is a zip archive but no xlsx workbook. Unpack it, or save it as xlsx or CSV."
            )
        longest_text = uses = 0
        for member in members:
            # One byte more than declared, so that an understated size fails its checksum.
            member.file_size += 1
            with archive.open(member) as stream:
                part = stream.read(member.file_size)
            limits.at_most(limits.MAX_WORKBOOK_CELLS, _spanned_cells(part), "cells in a workbook")
            uses += part.count(b'"s"') + part.count(b"'s'")
            if "sharedstrings" in member.filename.lower():
                longest_text = max(map(len, re.split(rb"</(?:\w+:)?si>", part)))
        # A text is stored once, and copied for each cell that uses it.
        limits.at_most(limits.MAX_SHARED_TEXT_BYTES, longest_text * uses, "bytes of repeated text")


def _spanned_cells(part: bytes) -> int:
    """A sheet is held as a full rectangle, so one far cell can cost gigabytes."""
    columns = {found[1] for found in _CELL_COLUMN.finditer(part)}
    rows = max((int(found[1]) for found in _CELL_ROW.finditer(part)), default=0)
    return rows * max(map(_column_number, columns), default=0)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - ord("A") + 1
    return number


def _sheet(source: CalamineSheet) -> Sheet:
    has_fractions = any(
        isinstance(cell, float) and not cell.is_integer()
        for row in source.iter_rows()
        for cell in row
    )
    rows = ([_text(cell) for cell in row] for row in source.iter_rows())
    return replace(from_rows(rows, point_is_decimal=has_fractions), name=source.name)


def _text(cell: object) -> str:
    match cell:
        case str():
            return cell[: limits.MAX_CELL_CHARACTERS]
        case float():
            return repr(cell).removesuffix(".0")
        case datetime():
            # A time is stored as a fraction of a day, and formulas leave it a little off.
            return (cell + timedelta(milliseconds=500)).isoformat(" ", "seconds")
        case date():
            return cell.isoformat()
        case _:
            return str(cell)
