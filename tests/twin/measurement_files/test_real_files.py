"""Each public file against arithmetic that shares no code, and no time zone rule, with the reader.

The exports list their intervals without holes, so the nth real row starts n intervals after the
first, whatever its label says.
"""

import csv
import json
import re
from collections import defaultdict
from contextlib import closing
from datetime import datetime, timedelta

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from gridwarden_twin.measurement_files import NoDataError
from tests.support.measurement_files import everything, read, run, samples, series_of, utc

FUELS = {
    "biomass": ("B01", "Biomass"),
    "lignite": ("B02", "Fossil Brown coal/Lignite"),
    "coal_gas": ("B03", "Fossil Coal-derived gas"),
    "gas": ("B04", "Fossil Gas"),
    "hard_coal": ("B05", "Fossil Hard coal"),
    "oil": ("B06", "Fossil Oil"),
    "geothermal": ("B09", "Geothermal"),
    "hydro": ("B10", "B11", "B12", "Hydro"),
    "nuclear": ("B14", "Nuclear"),
    "other_renewable": ("B15", "Other renewable"),
    "solar": ("B16", "Solar"),
    "waste": ("B17", "Waste"),
    "wind": ("B18", "B19", "Wind"),
    "other": ("B20", "Other"),
}


def number(text):
    return None if text in ("", "N/A", "n/e", "-", "NaN", None) else float(text)


def rows_of(path):
    if path.suffix == ".xlsx":
        with closing(openpyxl.load_workbook(path, read_only=True)) as book:
            return list(book.active.values)
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def without_spring_hour(rows, day):
    return [row for row in rows if not any(str(cell).startswith(f"{day} 02:") for cell in row[:2])]


def fuel_of(label):
    label = label.split()[0] if label.startswith(("Hydro", "Wind")) else label
    return next(name for name, labels in FUELS.items() if label in labels)


def summed(columns):
    """Columns by fuel label in, each series' values out."""
    parts = defaultdict(list)
    for label, values in columns.items():
        if any(value is not None for value in values):
            parts[fuel_of(label)].append(values)
    return {
        fuel: [None if None in row else round(sum(row), 9) for row in zip(*columns, strict=True)]
        for fuel, columns in parts.items()
    }


@pytest.mark.parametrize(
    ("name", "zone", "year", "minutes", "spring"),
    [
        ("greek-year/GR_Total_Load_2017.csv", "GR", 2017, 60, "26.03.2017"),
        ("greek-year/GR_Total_Load_2018.csv", "GR", 2018, 60, "25.03.2018"),
        ("greek-year/GR_Total_Load_2019.csv", "GR", 2019, 60, "31.03.2019"),
        ("greek-year/GR_Total_Load_2020.csv", "GR", 2020, 60, "29.03.2020"),
        ("entsoe-ui/old_ES_load_2023_15min.csv", "ES", 2023, 15, "26.03.2023"),
        pytest.param(
            "entsoe-ui/old_NL_load_2022.xlsx", "NL", 2022, 15, "27.03.2022", marks=pytest.mark.slow
        ),
    ],
)
def test_old_load(real_data, name, zone, year, minutes, spring):
    rows = without_spring_hour(rows_of(real_data / name)[1:], spring)
    file = read((real_data / name).read_bytes())
    start = f"{year - 1}-12-31 23:00"
    actual = [number(row[2]) for row in rows]
    assert everything(file) == {
        "load.forecast": run(start, minutes, [number(row[1]) for row in rows]),
        "load.actual": run(start, minutes, actual),
    }
    assert series_of(file, "load.actual").gaps == actual.count(None)
    assert (file.zone, file.start, file.end) == (zone, utc(start), utc(f"{year}-12-31 23:00"))


@pytest.mark.parametrize(("year", "spring"), [(2019, "31.03.2019"), (2020, "29.03.2020")])
def test_old_generation(real_data, year, spring):
    path = real_data / f"greek-year/GR_Actual_Generation_{year}.csv"
    header, *rows = without_spring_hour(rows_of(path), spring)
    columns = {
        heading.split("  - ")[0]: [number(row[position]) for row in rows]
        for position, heading in enumerate(header)
        if "Aggregated" in heading
    }
    file = read(path.read_bytes())
    assert everything(file) == {
        f"generation.{fuel}": run(f"{year - 1}-12-31 23:00", 60, values)
        for fuel, values in summed(columns).items()
    }
    assert ("generation.hydro" in file.unreported) == (year == 2019)


def test_old_prices(real_data):
    path = real_data / "entsoe-ui/old_PL_prices_2022.csv"
    prices = [number(row[1]) for row in without_spring_hour(rows_of(path)[1:], "27.03.2022")]
    file = read(path.read_bytes())
    assert everything(file) == {"price.day_ahead": run("2021-12-31 23:00", 60, prices)}
    assert (file.zone, file.skipped) == ("PL", ())


@pytest.mark.parametrize(
    ("name", "start", "minutes"),
    [
        ("new_NO1_load_2025.csv", "2024-12-31 23:00", 60),
        ("new_DE-LU_load_2026-05-10.csv", "2026-05-09 22:00", 15),
    ],
)
def test_new_load(real_data, name, start, minutes):
    path = real_data / "entsoe-ui" / name
    rows = rows_of(path)[1:]
    assert everything(read(path.read_bytes())) == {
        "load.actual": run(start, minutes, [number(row[2]) for row in rows]),
        "load.forecast": run(start, minutes, [number(row[3]) for row in rows]),
    }


def test_new_generation(real_data):
    path = real_data / "entsoe-ui/new_DE-LU_generation_2026-05-10.csv"
    columns = defaultdict(list)
    for _, _, fuel, value in rows_of(path)[1:]:
        columns[fuel].append(number(value))
    assert everything(read(path.read_bytes())) == {
        f"generation.{fuel}": run("2026-05-09 22:00", 15, values)
        for fuel, values in summed(columns).items()
    }


def test_new_prices(real_data):
    path = real_data / "entsoe-ui/new_NO1_prices_2025_dst_days.csv"
    prices = [number(row[3]) for row in rows_of(path)[1:]]
    spring = 3 * 96 - 4
    assert samples(read(path.read_bytes()), "price.day_ahead") == [
        *run("2025-03-28 23:00", 15, prices[:spring]),
        *run("2025-10-24 22:00", 15, prices[spring:]),
    ]


@pytest.mark.parametrize(
    ("name", "minutes", "columns"),
    [
        ("entsoe-ui/entsoe-py_NL_load_dst_days.csv", 15, {}),
        ("greek-year/GR_load_forecast_2023-2026.csv", 60, {"load_forecast_mw": "load.forecast"}),
        (
            "greek-year/GR_weather_athens_2024-2025.csv",
            60,
            {
                "irradiance_Wm2": "weather.irradiance",
                "windspeed_ms": "weather.wind_speed",
                "temperature_C": "weather.temperature",
            },
        ),
        (
            "greek-year/GR_wind_solar_actual_2024-2025.csv",
            60,
            {"Solar_MW": "generation.solar", "WindOnshore_MW": "generation.wind"},
        ),
        (
            "greek-year/GR_wind_solar_forecast_2023-2026.csv",
            60,
            {"solar": "generation_forecast.solar", "wind_onshore": "generation_forecast.wind"},
        ),
    ],
)
def test_tables_with_offsets(real_data, name, minutes, columns):
    header, *rows = rows_of(real_data / name)
    assert everything(read((real_data / name).read_bytes(), columns=columns)) == {
        series: [
            (datetime.fromisoformat(row[0]), minutes, float(row[header.index(heading)]))
            for row in rows
            if row[header.index(heading)]
        ]
        for heading, series in (columns or {"Actual Load": "load.actual"}).items()
    }


def test_own_table_in_local_time(real_data):
    path = real_data / "greek-year/GR_load_actual_2024-2026.csv"
    values = []
    for time, value in rows_of(path)[1:]:
        if time in ("2024/10/27 2:00", "2025/10/26 2:00"):
            values += [None, None]
        elif time not in ("2024/3/31 2:00", "2025/3/30 2:00", "2026/3/29 2:00"):
            values.append(number(value))
    file = read(path.read_bytes(), columns={"GR": "load.actual"}, timezone="Europe/Brussels")
    assert samples(file, "load.actual") == run("2023-12-31 23:00", 60, values)
    assert len(file.skipped) == 2


def filled(period):
    """One Period by pattern matching: its start, its minutes, and a value for each position."""
    start, end = (utc(re.search(f"<{tag}>(.+?)Z<", period)[1]) for tag in ("start", "end"))
    minutes = int(re.search(r"PT(\d+)M", period)[1])
    points = dict(re.findall(r"<position>(\d+)</position>\s*<[\w.]+>(.+?)<", period))
    values = []
    for position in range(1, (end - start) // timedelta(minutes=minutes) + 1):
        values.append(float(points.get(str(position)) or values[-1]))
    return start, minutes, values


@pytest.mark.parametrize(
    ("name", "series", "zone"),
    [
        ("emaps_ES_day_ahead_price", "price.day_ahead", "ES"),
        ("live2026_A44_NL", "price.day_ahead", "NL"),
        ("live2026_A11_NL_DE", "flow.DE-LU_to_NL", "DE-LU/NL"),
        ("live2026_A65_actual_NL", "load.actual", "NL"),
        ("live2026_A65_forecast_NL", "load.forecast", "NL"),
        ("live2026_A71_NL", "generation_forecast.total", "NL"),
        ("live2026_A75_DE_one_type", "generation.biomass", "DE"),
    ],
)
def test_documents_of_one_series(real_data, name, series, zone):
    text = (real_data / f"entsoe-api/{name}.xml").read_text()
    expected = [sample for period in text.split("<Period>")[1:] for sample in run(*filled(period))]
    file = read(text)
    assert (everything(file), file.zone) == ({series: expected}, zone)


@pytest.mark.parametrize(
    ("name", "family"), [("A75", "generation"), ("A69", "generation_forecast")]
)
def test_documents_per_fuel(real_data, name, family):
    text = (real_data / f"entsoe-api/live2026_{name}_NL.xml").read_text()
    produced, consumed = {}, []
    for series in text.split("<TimeSeries>")[1:]:
        if "<inBiddingZone" in series:
            produced[re.search(r"<psrType>(\w+)", series)[1]] = filled(series)[2]
        else:
            consumed.append(run(*filled(series)))
    found = everything(read(text))
    consumption = [found.pop(name) for name in list(found) if name.startswith("consumption.")]
    assert sorted(consumption) == sorted(consumed)
    assert found == {
        f"{family}.{fuel}": run("2024-09-01 22:00", 15, values)
        for fuel, values in summed(produced).items()
    }


@pytest.mark.parametrize("name", ["no_data_null_interval", "no_matching_data"])
def test_no_matching_data(real_data, name):
    with pytest.raises(NoDataError, match="No matching data found"):
        read((real_data / f"entsoe-api/live2026_ack_{name}.xml").read_bytes())


def cells_of(path):
    with CalamineWorkbook.from_path(path) as book:
        return book.get_sheet_by_index(0).to_python(skip_empty_area=False)


@pytest.mark.parametrize(
    ("day", "start", "hours"),
    [
        ("20201101", "2020-10-31 22:00", 24),
        ("20211031", "2021-10-30 21:00", 25),
        ("20220908", "2022-09-07 21:00", 24),
        ("20240331", "2024-03-30 22:00", 23),
        ("20240717", "2024-07-16 21:00", 24),
    ],
)
def test_ipto_system_load(real_data, day, start, hours):
    (path,) = real_data.glob(f"ipto/{day}_*.xls")
    expected = run(start, 60, cells_of(path)[2][1 : hours + 1])
    assert everything(read(path.read_bytes())) == {"load.ipto_net": expected}


@pytest.mark.parametrize(
    ("day", "start", "slots"),
    [("20201115", "2020-11-14 23:00", 48), ("20210328", "2021-03-27 23:00", 46)],
)
def test_ipto_isp(real_data, day, start, slots):
    path = real_data / f"ipto/{day}_ISP1Requirements_01.xlsx"
    cells = cells_of(path)
    file = read(path.read_bytes())
    assert everything(file) == {
        "generation_forecast.ipto_res": run(start, 30, cells[4][2 : slots + 2]),
        "load.ipto_forecast": run(start, 30, cells[8][2 : slots + 2]),
    }
    # The file states no unit. Its own total is half the sum, so the half hours are in MW.
    assert series_of(file, "load.ipto_forecast").values.sum() / 2 == cells[8][slots + 2]


@pytest.mark.parametrize(
    ("name", "start", "celsius", "metres_a_second"),
    [
        ("archive_adelaide", "2025-01-09 14:30", lambda t: t, 1),
        ("forecast_toronto", "2026-03-04 05:00", lambda t: (t - 32) / 1.8, 1609.344 / 3600),
    ],
)
def test_open_meteo_json(real_data, name, start, celsius, metres_a_second):
    content = (real_data / f"open-meteo/{name}.json").read_bytes()
    hourly = json.loads(content)["hourly"]
    temperatures = [pytest.approx(celsius(value), abs=1e-8) for value in hourly["temperature_2m"]]
    speeds = [pytest.approx(value * metres_a_second) for value in hourly["wind_speed_10m"]]
    assert everything(read(content)) == {
        "weather.temperature": run(start, 60, temperatures),
        "weather.wind_speed": run(start, 60, speeds),
    }


def test_open_meteo_csv(real_data):
    def both(name):
        path = real_data / f"open-meteo/berlin_{name}.csv"
        return everything(read(path.read_bytes())), rows_of(path)

    found, rows = both("hourly")
    speeds = [pytest.approx(float(row[17]) / 3.6) for row in rows[4:]]
    assert found == {
        "weather.temperature": run("2024-11-14", 60, [float(row[1]) for row in rows[4:]]),
        "weather.wind_speed": run("2024-11-14", 60, speeds),
    }
    found, rows = both("with_nan")
    assert found["weather.temperature"] == run("2025-09-16", 60, [number(r[1]) for r in rows[4:]])
    found, rows = both("multi_block")
    assert found["weather.temperature"] == [
        *run("2024-01-09", 15, [float(row[1]) for row in rows[4:292]]),
        *run("2024-01-12", 60, [float(row[1]) for row in rows[294 + 72 : 462]]),
    ]
