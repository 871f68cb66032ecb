from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.measurement_files import read, refusal, run, samples, series_of, utc, workbook

ATHENS = {"columns": {"Demand": "load.actual"}, "timezone": "Europe/Athens"}
TIMES = ("2024-07-13 12:00Z", "2024-07-13 12:15Z")
LOCAL = ("2024-07-13 12:00", "2024-07-13 12:15")


def table(times, values=None, heading="Demand"):
    rows = zip(times, values or range(1, len(times) + 1), strict=True)
    return f"When,{heading}\n" + "".join(f'"{time}",{value}\n' for time, value in rows)


def demand(content, **options):
    return samples(read(content, **{**ATHENS, **options}), "load.actual")


@pytest.mark.parametrize(
    "form",
    [
        *("%Y-%m-%dT%H:%M:%S.000", "%Y/%-m/%-d %-H:%M", "%d/%m/%Y %H:%M", "%d.%m.%Y %H:%M:%S"),
        *("%d %b %Y %H:%M", "%B %d, %Y %I:%M %p", "%Y%m%d %H:%M", "%Y-%m-%d %H:%M+0300"),
        "%Y-%m-%d %H:%M EEST",
    ],
)
def test_date_spellings(form):
    times = [datetime.fromisoformat(text) for text in ("2024-07-01 23:00", "2024-07-02 00:00")]
    assert demand(table([time.strftime(form) for time in times])) == run(
        "2024-07-01 20:00", 60, [1, 2]
    )


@settings(max_examples=30)
@given(
    zone=st.sampled_from(["Europe/Athens", "Europe/Lisbon", "America/Santiago", "Asia/Kolkata"]),
    day=st.sampled_from(["2024-03-30", "2024-04-06", "2024-09-07", "2024-10-26"]),
    minutes=st.sampled_from([15, 30, 60]),
    newest_first=st.booleans(),
)
def test_local_times_come_back_as_the_instants_they_were(zone, day, minutes, newest_first):
    expected = run(day, minutes, range(1, 2 * 1440 // minutes))
    rows = expected[::-1] if newest_first else expected
    times = [f"{start.astimezone(ZoneInfo(zone)):%Y-%m-%d %H:%M}" for start, _, _ in rows]
    assert demand(table(times, [value for *_, value in rows]), timezone=zone) == expected


def test_a_repeated_hour_with_one_row_is_skipped_and_reported():
    file = read(table([f"2024-10-27 0{hour}:00" for hour in range(1, 5)]), **ATHENS)
    assert samples(file, "load.actual") == run("2024-10-26 22:00", 60, [1, 2, None, None, 4])
    assert "2024-10-27 03:00" in file.skipped[0].what


def test_a_change_of_resolution_is_told_from_missing_rows():
    quarters = [*range(1, 9), None, None, None, *range(9, 17)]
    expected = [*run("2025-09-30 16:00", 60, range(1, 9)), *run("2025-10-01", 15, quarters)]
    file = read(table([row[0] for row in expected], [row[2] for row in expected]), **ATHENS)
    assert samples(file, "load.actual") == expected
    assert series_of(file, "load.actual").gaps == 3


@pytest.mark.parametrize("day", ["13 Jul 2024", "13-Jul-2024", "July 13, 2024", "13/07/2024"])
def test_a_table_that_begins_with_midnight_as_a_bare_date(day):
    assert demand(table([day, f"{day} 01:00"])) == run("2024-07-12 21:00", 60, [1, 2])


def test_the_twelve_hour_clock_in_greek():
    times = ["13/7/2024 11:00:00 πμ", "13/7/2024 12:00:00 μμ", "13/7/2024 1:00:00 μ.μ."]
    assert demand(table(times)) == run("2024-07-13 08:00", 60, [1, 2, 3])


@pytest.mark.parametrize("time_column", [None, "Day", "Hour"])
def test_the_date_and_the_time_of_day_in_two_columns(time_column):
    rows = "".join(f"27/10/2024;{hour}:00;{n}\n" for n, hour in enumerate([2, 3, 3, 4]))
    file = read("Day;Hour;Demand\n" + rows, time_column=time_column, **ATHENS)
    assert samples(file, "load.actual") == run("2024-10-26 23:00", 60, range(4))
    assert not file.skipped


@pytest.mark.parametrize(
    ("heading", "zone", "suffix", "start"),
    [
        ("Time (CET)", "Europe/Berlin", "", "10:00"),
        ("Time (CET)", "Etc/GMT-1", "", "11:00"),
        ("Time (UTC+2)", "Etc/GMT-2", "", "10:00"),
        ("time_utc", "Europe/Athens", "Z", "12:00"),
    ],
)
def test_a_zone_that_the_heading_allows(heading, zone, suffix, start):
    content = table([time.replace("Z", suffix) for time in TIMES]).replace("When", heading)
    assert demand(content, timezone=zone) == run(f"2024-07-13 {start}", 15, [1, 2])


def test_a_unit_outside_the_heading_is_not_overlooked():
    expected = run("2024-07-13 12:00", 15, [1000, 2000])
    assert demand(table(TIMES, ["1,GW", "2,GW"], "Demand,Unit")) == expected
    assert demand("Values in GW\n" + table(TIMES), units=("GW",)) == expected


def test_workbooks_and_parquet():
    expected = run("2024-06-30 21:00", 60, [1.125, None, 3])
    midnight = datetime.fromisoformat("2024-07-01")
    rows = [(midnight + timedelta(hours=n), value) for n, value in enumerate([1.125, None, 3])]
    frame = pd.DataFrame(rows, columns=["When", "Demand"])
    assert demand(workbook(notes=[["Read me"]], data=[frame.columns, *rows])) == expected
    assert demand(frame.to_parquet()) == expected
    zoned = frame.set_index("When").rename_axis(None).tz_localize("Europe/Athens")
    assert demand(zoned.to_parquet(), timezone=None) == expected


@pytest.mark.parametrize(
    ("heading", "series", "units", "value", "expected"),
    [
        ("P", "load.actual", ("kW",), 5_000_000, 5000),
        ("P", "load.actual", ("P=GW",), 5.25, 5250),
        ("P [MWh]", "load.actual", (), 1000, 4000),
        ("load_kwh", "load.actual", (), 1000, 4),
        ("P (net)", "load.actual", ("MW",), 7, 7),
        ("T (°F)", "weather.temperature", (), 50, 10),
        ("wind", "weather.wind_speed", ("km/h",), 36, 10),
        ("price_eur_per_kwh", "price.day_ahead", (), 0.125, 125),
    ],
)
def test_units(heading, series, units, value, expected):
    file = read(table(TIMES, [value, value], heading), columns={heading: series}, units=units)
    assert samples(file, series)[0] == (utc("2024-07-13 12:00"), 15, expected)


def test_only_the_columns_of_a_sum_are_added_up():
    content = table(TIMES, ["1,10", "2,"], "on,off")
    file = read(content, columns=dict.fromkeys(("on", "off"), "generation.wind"))
    assert samples(file, "generation.wind") == run("2024-07-13 12:00", 15, [11])
    assert "twice" in refusal(content, columns=dict.fromkeys(("on", "off"), "load.actual")).detail


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (table(["2024-07-01 00:00", "2024-07-01 01:00"]), {"timezone": None}, "--timezone"),
        (table(TIMES), {"timezone": "Athens"}, "'Athens' is not a time zone"),
        (table(TIMES), {"columns": {}}, "--column"),
        (table(TIMES), {"columns": {"Load": "load.actual"}}, "no column 'Load'"),
        (table(TIMES), {"columns": {"Demand": "demand"}}, "not a series name"),
        (table(TIMES), {"time_column": "Date"}, "no column 'Date'"),
        (table(TIMES), {"units": ("degF",)}, "cannot be converted"),
        (table(TIMES), {"units": ("Load=kW",)}, "no column 'Load'"),
        (table(TIMES, [5_000_000, 1]), {}, "row 2: load.actual at 2024-07-13 12:00 UTC is 5000000"),
        (table(TIMES, [1, -9999]), {}, "row 3"),
        (table(TIMES, [1, "inf"]), {}, "is inf MW, outside 0 to 500,000. Correct it"),
        ("When,Demand,Note\n" + "".join(f'{t},1,"a\n' for t in TIMES), {}, "row 2 has an unclosed"),
        (table([]), {}, "a header but no rows"),
        (table(TIMES, [1, "about 2"]), {}, "row 3, column 'Demand': 'about 2' is not a number"),
        (table(TIMES, heading="Demand\n,kW"), {"units": ("MW",)}, "Correct one of them"),
        (table(["2024-03-31 02:00", "2024-03-31 03:00"]), {}, "does not exist in Europe/Athens"),
        (table(["07/13/2024 00:00", "07/13/2024 01:00"]), {}, "has the month first"),
        (table(["07/01/2024 23:00", "07/02/2024 00:00"]), {}, "is ambiguous"),
        (table(["01/07/24 00:00", "01/07/24 01:00"]), {}, "is not a date and time"),
        (table(["2024-07-01 00:00 CET", "2024-07-01 01:00 CET"]), {}, "did not keep then"),
        (table(["2024-07-01", "2024-07-02"]), {}, "1440 minutes"),
        (table(LOCAL).replace("When", "time_utc"), {}, "it is in UTC, but --timezone"),
        (table(LOCAL).replace("When", "MTU (CET/CEST)"), {}, "it is in CET, but --timezone"),
        (table(LOCAL).replace("When", "Interval end"), {}, "the end of each interval"),
        (table(["2024-07-13 23:00", "2024-07-13 24:00"]), {}, "the end of an interval"),
        (table(["2024-07-13 00:59:59", "2024-07-13 01:59:59"]), {}, "the end of an interval"),
        ("utc_offset_seconds\n0\n" + table(LOCAL), {}, "without --column"),
        ("Values in GW\n" + table(TIMES), {}, "a title names the unit 'gw'"),
        (table(TIMES, ["1,GW", "2,MW"], "Demand,Unit"), {}, "several units"),
        (table(TIMES, heading="Q_MVAr"), {"columns": {"Q_MVAr": "load.actual"}}, "'mvar' cannot"),
        ('"When,Demand"\n"2024-07-13 12:00,1"\n', {"columns": {}}, "in a single cell"),
        ("<!DOCTYPE html><html>Sign in</html>", {}, "a web page"),
        (table(TIMES[:1]), {}, "its length is unknown"),
        (table(TIMES, TIMES, "Demand"), {}, "--time-column"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_refusals(content, options, cause):
    assert cause in refusal(content, **{**ATHENS, **options}).detail


def test_a_price_in_another_currency_is_refused():
    content = table(TIMES, heading="price_pln")
    assert "'pln'" in refusal(content, columns={"price_pln": "price.day_ahead"}).detail
