import pytest

from gridwarden_twin.measurement_files import FileKind
from tests.support.measurement_files import (
    OLD_LOAD_HEADER,
    everything,
    read,
    refusal,
    run,
    samples,
    series_of,
    workbook,
)

OLD = ("01.07.2024 00:00 - 01.07.2024 01:00", "01.07.2024 01:00 - 01.07.2024 02:00")
NEW = ("01/07/2024 00:00:00 - 01/07/2024 01:00:00", "01/07/2024 01:00:00 - 01/07/2024 02:00:00")
PANDAS = ("2024-07-01 00:00:00+02:00", "2024-07-01 01:00:00+02:00")
START = "2024-06-30 22:00"


def export(header, times, *rows):
    return header + "\n" + "".join(f"{times[n % 2]},{row}\n" for n, row in enumerate(rows))


LAYOUTS = {
    "old wind and solar forecast": (
        export(
            "MTU (CET/CEST),Generation - Solar  [MW] Day Ahead/ BZN|GR,"
            "Generation - Solar  [MW] Intraday / BZN|GR,"
            "Generation - Wind Offshore  [MW] Day Ahead/ BZN|GR,"
            "Generation - Wind Onshore  [MW] Day Ahead/ BZN|GR",
            OLD,
            "1,9,n/e,30",
            "2,9,n/e,40",
        ),
        {"generation_forecast.solar": [1, 2], "generation_forecast.wind": [30, 40]},
    ),
    "old generation forecast": (
        export(
            "MTU (CET/CEST),Scheduled Generation [MW] (D) - Greece (GR),"
            "Scheduled Consumption [MW] (D) - Greece (GR)",
            OLD,
            "5000,7",
            "5100,8",
        ),
        {"generation_forecast.total": [5000, 5100]},
    ),
    "old flows": (
        export("Time (CET),BZN|BG > BZN|GR [MW],BZN|GR > BZN|IT-South [MW]", OLD, "3,0", "4,5"),
        {"flow.BG_to_GR": [3, 4], "flow.GR_to_IT-SOUTH": [0, 5]},
    ),
    "old prices": (
        export(
            "MTU (CET),Day-ahead Price [Currency/MWh],Currency,BZN|GR", OLD, "-1.5,EUR", "2,EUR"
        ),
        {"price.day_ahead": [-1.5, 2]},
    ),
    "new generation forecast": (
        export(
            "MTU (CET/CEST),Area,Generation Forecast (MW),Actual Generation (MW)",
            NEW,
            "BZN|GR,10,11",
            "BZN|GR,20,21",
        ),
        {"generation_forecast.total": [10, 20]},
    ),
    "new flows": (
        export(
            "MTU (CET/CEST),Out Area,In Area,Physical Flow (MW)",
            NEW,
            *("BZN|GR,BZN|AL,1", "BZN|GR,BZN|AL,2", "BZN|AL,BZN|GR,3", "BZN|AL,BZN|GR,n/e"),
        ),
        {"flow.GR_to_AL": [1, 2], "flow.AL_to_GR": [3]},
    ),
    "new prices of two auctions": (
        export(
            "MTU (CET/CEST),Area,Sequence,Day-ahead Price (EUR/MWh)",
            NEW,
            *(f"BZN|GR,Sequence Sequence {cells}" for cells in ("2,9", "2,9", "1,5", "1,6")),
        ),
        {"price.day_ahead": [5, 6]},
    ),
    "new wide generation": (
        export("MTU (CET/CEST),Area,Fossil Gas (MW),Solar (MW)", NEW, "BZN|GR,1,2", "BZN|GR,3,4"),
        {"generation.gas": [1, 3], "generation.solar": [2, 4]},
    ),
    "a workbook with the area above its headings": (
        workbook(
            load=[
                ["Total Load - Day-ahead / Actual"],
                ["01/07/2024 00:00 - 02/07/2024 00:00 (CET/CEST)"],
                [],
                ["MTU", "BZN|GR"],
                ["MTU", "Actual Total Load (MW)", "Day-ahead Total Load Forecast (MW)"],
                [NEW[0], 1, 2],
                [NEW[1], 3, 4],
            ]
        ),
        {"load.actual": [1, 3], "load.forecast": [2, 4]},
    ),
}


@pytest.mark.parametrize(("content", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(content, expected):
    file = read(content)
    assert everything(file) == {name: run(START, 60, values) for name, values in expected.items()}
    assert file.belongs_to("GR")
    assert not file.belongs_to("ES")


def test_a_workbook_with_a_block_for_each_day():
    header = [["MTU", "BZN|GR"], [None, "Day-ahead Price [12.1.D]"], [None, "[EUR/MWh]"]]
    rows = [
        ["Day-ahead Prices"],
        ["30.06.2024 00:00 - 02.07.2024 00:00 - CET/CEST"],
        *[["30.06.2024"], *header, ["23:00 - 00:00", "81.5"], []],
        *[["01.07.2024"], *header, ["00:00 - 01:00", "79.25"]],
    ]
    file = read(workbook(prices=rows))
    assert everything(file) == {"price.day_ahead": run("2024-06-30 21:00", 60, [81.5, 79.25])}
    assert file.zone == "GR"


def test_entsoe_py_generation_with_two_header_rows():
    header = (
        ",Hydro Pumped Storage,Hydro Pumped Storage,Hydro Water Reservoir\n"
        ",Actual Aggregated,Actual Consumption,Actual Aggregated"
    )
    file = read(export(header, PANDAS, "0.1,50,0.2", ",60,7"))
    assert everything(file) == {
        "generation.hydro": run(START, 60, [0.3]),
        "consumption.pumped_storage": run(START, 60, [50, 60]),
    }
    hydro = series_of(file, "generation.hydro")
    assert (hydro.parts, hydro.gaps) == (("pumped_storage", "reservoir"), 1)
    assert (file.kind, file.zone) == (FileKind.ENTSOE_PY, None)


@pytest.mark.parametrize("header", [",Solar,Wind Onshore", ",0,1", ",Actual Aggregated,Other"])
def test_entsoe_py_tables_that_could_be_several_things_need_their_columns_named(header):
    content = export(header, PANDAS, "1,2", "3,4")
    assert "--column" in refusal(content).detail
    named = read(content, columns={header.split(",")[1]: "generation.solar"})
    assert everything(named) == {"generation.solar": run(START, 60, [1, 3])}


def test_an_export_read_by_naming_its_column_keeps_its_zone_and_clock():
    content = export("MTU (CET/CEST),Area,Day-ahead (MW)", NEW, "BZN|ES,1", "BZN|ES,2")
    assert "--column" in refusal(content).detail
    file = read(content, columns={"Day-ahead (MW)": "generation_forecast.solar"})
    assert (file.zone, samples(file, "generation_forecast.solar")) == ("ES", run(START, 60, [1, 2]))


@pytest.mark.parametrize(
    ("clock", "start"),
    [("UTC", "2024-07-01 00:00"), ("EET/EEST", "2024-06-30 21:00"), ("WET", "2024-06-30 23:00")],
)
def test_the_files_own_clock_wins_over_the_option(clock, start):
    content = export(f"Time ({clock}),Actual Total Load [MW] - CTA|GR", OLD, "1", "2")
    assert samples(read(content, timezone="Asia/Tokyo"), "load.actual") == run(start, 60, [1, 2])


def test_a_unit_is_not_taken_for_a_country():
    assert read(export("MTU (UTC),Actual Total Load (MW)", NEW, "1", "2")).zone is None


def test_the_old_clock_changes():
    hours = [("31.03", 1, 1), ("31.03", 2, ""), ("31.03", 3, 2), ("27.10", 2, 3), ("27.10", 2, 4)]
    rows = [f"{day}.2024 0{h}:00 - {day}.2024 0{h + 1}:00,,{value}\n" for day, h, value in hours]
    file = read(OLD_LOAD_HEADER + "".join(rows))
    assert samples(file, "load.actual") == [
        *run("2024-03-31 00:00", 60, [1, 2]),
        *run("2024-10-27 00:00", 60, [3, 4]),
    ]
    assert file.unreported == ("load.forecast",)


def test_the_new_clock_changes():
    content = (
        "MTU,Area,Actual Total Load (MW)\n"
        "31/03/2024 01:45 (CET) - 31/03/2024 03:00 (CEST),BZN|GR,1\n"
        "27/10/2024 02:45 (CEST) - 27/10/2024 02:00 (CET),BZN|GR,2\n"
        "27/10/2024 02:00 (CET) - 27/10/2024 02:15 (CET),BZN|GR,3\n"
    )
    assert samples(read(content), "load.actual") == [
        *run("2024-03-31 00:45", 15, [1]),
        *run("2024-10-27 00:45", 15, [2, 3]),
    ]


@pytest.mark.parametrize(
    ("header", "rows", "cause"),
    [
        ("MTU (CET),Day-ahead Price [PLN/MWh]", ("1", "2"), "'pln/mwh' cannot be converted"),
        ("MTU (CET),Day-ahead Price [EUR/MWh],Currency", ("1,EUR", "2,BGN"), "'BGN' is not EUR"),
        ("MTU (CET),Day-ahead Price [Currency/MWh]", ("1", "2"), "no Currency column"),
        ("MTU (CET),Actual Total Load [MVAr]", ("1", "2"), "'mvar' cannot be converted"),
        ("MTU,Area,Actual Total Load (MW)", ("BZN|GR,1", "BZN|GR,2"), "--timezone"),
        ("MTU (CET),Area,Actual Total Load (MW)", ("BZN|GR,1", "BZN|BG,2"), "several areas"),
        ("MTU (CET),Production Type,Generation (MW)", ("Solar,1", "Fusion,2"), "'Fusion'"),
        ("MTU (CET),Actual Total Load (MW)", ("1", "2", "3"), "given twice, as 1 and as 3"),
        (
            "MTU (CET),Sequence,Day-ahead Price (EUR/MWh)",
            ("1,5", "Seq. one,6"),
            "'Seq. one' is not",
        ),
        ("MTU (CET),Actual Total Load (MW)", ("-", "n/e"), "no values"),
    ],
)
def test_refusals(header, rows, cause):
    assert cause in refusal(export(header, OLD, *rows)).detail
