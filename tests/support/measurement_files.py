"""Small measurement files in the sources' formats, and plain views of what is read from them."""

import io
from datetime import UTC, datetime, timedelta

import openpyxl
import pytest

from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.measurement_files import TableOptions, read_file

OLD_LOAD_HEADER = (
    '"Time (CET)","Day-ahead Total Load Forecast [MW] - Greece (GR)",'
    '"Actual Total Load [MW] - Greece (GR)"\n'
)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def read(content, **options):
    content = content.encode() if isinstance(content, str) else content
    return read_file("export", content, TableOptions(**options))


def refusal(content, **options):
    with pytest.raises(InvalidInputError) as caught:
        read(content, **options)
    assert caught.value.detail.startswith("export: ")
    return caught.value


def series_of(file, name):
    return {series.name: series for series in file.series}[name]


def samples(file, name):
    """(UTC start, minutes, value) for each sample."""
    series = series_of(file, name)
    starts = [start.replace(tzinfo=UTC) for start in series.starts.tolist()]
    return list(zip(starts, (series.lengths_s / 60).tolist(), series.values.tolist(), strict=True))


def everything(file):
    return {series.name: samples(file, series.name) for series in file.series}


def run(start, minutes, values):
    """Samples one after another from a UTC time. None leaves a gap."""
    first = utc(start) if isinstance(start, str) else start
    return [
        (first + timedelta(minutes=minutes * index), minutes, value)
        for index, value in enumerate(values)
        if value is not None
    ]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(list(row))
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
