import io
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwarden_runtime.errors import InvalidInputError, TooLargeError
from gridwarden_twin.measurement_files import MAX_FILE_BYTES
from tests.support.measurement_files import (
    OLD_LOAD_HEADER,
    everything,
    read,
    refusal,
    run,
    workbook,
)

HEADER = OLD_LOAD_HEADER.replace('"', "").strip().split(",")
ROWS = [
    [
        f"13.07.2024 {hour:02}:00 - 13.07.2024 {hour + 1:02}:00",
        f"{5000 + hour}.25",
        f"{4000 + hour}.75",
    ]
    for hour in range(12)
]
EXPECTED = {
    "load.forecast": run("2024-07-12 22:00", 60, [float(row[1]) for row in ROWS]),
    "load.actual": run("2024-07-12 22:00", 60, [float(row[2]) for row in ROWS]),
}


def text(rows=(HEADER, *ROWS), separator=",", quote="", end="\n"):
    return "".join(separator.join(quote + cell + quote for cell in row) + end for row in rows)


def numbers(spell):
    return [HEADER, *([time, *map(spell, values)] for time, *values in ROWS)]


RESAVED = {
    "byte-order mark": "\ufeff" + text(quote='"'),
    "Windows line ends": text(end="\r\n"),
    "old Mac line ends": text(end="\r"),
    "no last line end": text().rstrip(),
    "tabs": text(separator="\t"),
    "spaces after separators": text(separator=", ", quote='"'),
    "decimal commas": text(numbers(lambda n: n.replace(".", ",")), ";"),
    "thousands points": text(numbers(lambda n: f"{n[0]}.{n[1:].replace('.', ',')}"), ";"),
    "thousands commas": text(numbers(lambda n: f"{n[0]},{n[1:]}"), quote='"'),
    "thousands spaces": text(numbers(lambda n: f"{n[0]}\u00a0{n[1:]}")),
    "titles": "sep=;\nLoad, by hour\nExported;2024-08-01 09:00\n\n" + text(separator=";"),
    "capitals": text().upper(),
    "empty rows": text(end="\n,,\n \n"),
    "reversed columns": text([row[::-1] for row in (HEADER, *ROWS)]),
    "a row of units": text([HEADER, ["", "MW", "MW"], *ROWS]),
    "a total": text([HEADER, *ROWS, ["Total", "60069", "48075"]]),
    "two overlapping files joined": text([HEADER, *ROWS[5:], HEADER, *ROWS[:7]]),
    "a workbook": workbook(load=[["Load"], [], HEADER, *ROWS]),
    "two sheets": workbook(early=[HEADER, *ROWS[:5]], late=[HEADER, *ROWS[5:]]),
}


@pytest.mark.parametrize("content", RESAVED.values(), ids=RESAVED)
def test_resaved_files_give_the_same_samples(content):
    file = read(content)
    assert (everything(file), file.zone) == (EXPECTED, "GR")


REFUSED = {
    "UTF-16": (text().encode("utf-16"), "Save it as UTF-8"),
    "Greek code page": (("Φορτίο\n" + text()).encode("cp1253"), "Save it as UTF-8"),
    "empty": ("\n", "the file is empty"),
    "header only": (text([HEADER]), "no rows"),
    "5,000": (text(numbers(lambda n: f"{n[0]},{n[1:4]}"), quote='"'), "'5,000' could have"),
    "5.000": (text(numbers(lambda n: f"{n[0]}.{n[1:4]}"), ";"), "'5.000' could have"),
    "one odd comma": (text().replace("5003.25", '"5,003"'), "row 5"),
    "bare decimal commas": (text(numbers(lambda n: n.replace(".", ","))), "row 2 has 5 fields"),
    "a lost field": (text().replace("5003.25,", ""), "row 5 has 2 fields"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_doubtful_files_are_refused_with_the_cause(content, cause):
    assert cause in refusal(content).detail


@pytest.mark.parametrize("quote", ["", '"'])
def test_a_cut_anywhere_in_the_last_row_is_found(quote):
    whole = text(quote=quote).rstrip()
    for end in range(whole.rindex("\n") + 2, len(whole)):
        assert "truncated" in refusal(whole[:end]).detail


@pytest.mark.parametrize(
    "content",
    [RESAVED["a workbook"], pd.DataFrame(ROWS).rename(columns=str).to_parquet()],
    ids=["xlsx", "parquet"],
)
def test_a_cut_binary_file_is_found(content):
    assert "truncated" in refusal(content[:-200]).detail


def padded_workbook(size):
    content = io.BytesIO(RESAVED["a workbook"])
    with (
        zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/padding.xml", "w") as member,
    ):
        for _ in range(size // 2**20):
            member.write(bytes(2**20))
    return content.getvalue()


def far_cell():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "what"),
    [
        (lambda: bytes(MAX_FILE_BYTES + 1), "bytes"),
        (lambda: b"\n" * 4_000_000, "rows"),
        (lambda: b"a," * 2_000, "columns"),
        (lambda: b"a," * 900 + b"\na" * 100_000, "cells"),
        (lambda: padded_workbook(257 * 2**20), "bytes once unpacked"),
        (far_cell, "cells in a workbook"),
    ],
)
def test_oversized_files_are_refused(make, what):
    with pytest.raises(TooLargeError, match=what):
        read(make())


def test_an_archive_that_understates_its_size_is_refused():
    content = bytearray(padded_workbook(2**20))
    size_field = content.rindex(b"PK\x01\x02") + 24
    content[size_field : size_field + 4] = (10).to_bytes(4, "little")
    assert "damaged" in refusal(bytes(content)).detail


@settings(max_examples=80)
@given(
    at=st.integers(0, len(text())),
    junk=st.text(' ,;"\n-:.0x\x1bé', max_size=3),
    lost=st.integers(0, 40),
)
def test_damage_gives_samples_or_a_printable_message(at, junk, lost):
    def outcome(content):
        try:
            return everything(read(content))
        except InvalidInputError as error:
            detail = error.detail
        assert detail.isprintable()
        return None

    damaged = text()[:at] + junk + text()[at + lost :]
    # An empty line takes a file from the quick parser to the tolerant one.
    assert outcome(damaged + "\n\n") == outcome(damaged.rstrip("\n") + "\n")
