import asyncio
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from gridwarden_contracts.measurements import Change
from gridwarden_runtime.errors import ConflictError, InvalidInputError
from gridwarden_twin import outbox
from gridwarden_twin.measurements import Measured, Samples
from tests.twin.measurements.builders import GAP, HOUR, NOW, QUARTER, T0, delivery, put, stored

HYDRO = "generation.hydro"


async def test_a_value_is_told_from_missing_and_from_unreported(store):
    await store.write([replace(delivery([5, GAP, 7]), unreported=(HYDRO,))], time=NOW)
    names = ["load.actual", HYDRO, "generation.gas"]

    first = await store.at(names, T0 + 3 * QUARTER)
    assert (first.values, first.sources) == ({"load.actual": 5}, ("a.csv",))
    assert (first.unreported, first.missing) == ((HYDRO,), ("generation.gas",))
    assert (await store.at(names, T0 + HOUR)).missing == ("load.actual", "generation.gas")
    assert (await store.at(names, T0 + 3 * HOUR)).missing == tuple(names)
    assert await store.names() == ("load.actual",)


@pytest.mark.parametrize("order", [1, -1])
async def test_a_gap_in_a_reported_series_is_missing_whatever_another_file_says(store, order):
    files = [replace(delivery([5, 6, 7]), unreported=(HYDRO,)), delivery([1, GAP], HYDRO)]
    for file in files[::order]:
        await store.write([file], time=NOW)

    table = await store.over([HYDRO], pd.date_range(T0, periods=3, freq="h"), HOUR)
    assert table.missing[HYDRO].tolist() == [False, True, False]
    assert table.unreported[HYDRO].tolist() == [False, False, True]


async def test_intervals_get_weighted_means_and_none_across_a_gap(store):
    await put(store, [100])
    await put(store, [10, 20, 30, 40, 50, GAP, 70, 80], start=T0 + HOUR, step=QUARTER)

    table = await store.over(["load.actual"], pd.date_range(T0, periods=5, freq="30min"), HOUR)
    np.testing.assert_array_equal(table.values["load.actual"], [100, 57.5, 25, np.nan, np.nan])


async def test_another_resolution_replaces_and_a_gap_erases_nothing(store):
    await put(store, [100, 200])
    changes = await put(store, [1, GAP, GAP, 4], step=QUARTER)
    assert changes["load.actual"] == Change(added=0, revised=2, unchanged=0)
    assert await stored(store) == [(0, 15, 1), (15, 30, 100), (45, 15, 4), (60, 60, 200)]

    await put(store, [300, GAP, 500])
    assert await stored(store) == [(0, 60, 300), (60, 60, 200), (120, 60, 500)]
    extent = (await store.extents())["load.actual"]
    assert (extent.samples, extent.covered_s, extent.end) == (3, 3 * 3600, T0 + 3 * HOUR)


async def test_overlapping_files_can_be_written_again_without_effect(store):
    files = [delivery([1, 2]), delivery([3, 4], start=T0 + HOUR, source="b.csv")]
    await store.write(files, time=NOW)

    assert await store.write(files, time=NOW) == {
        "load.actual": Change(added=0, revised=0, unchanged=3)
    }
    assert await stored(store) == [(0, 60, 1), (60, 60, 3), (120, 60, 4)]
    assert (await store.window("load.actual", T0 + HOUR, T0 + 2 * HOUR)).sources == ("b.csv",)


@pytest.mark.parametrize(("first", "second"), [("sample", "file"), ("push", "sample")])
async def test_sample_and_real_data_never_mix(store, first, second):
    await put(store, [1], kind=first)
    with pytest.raises(ConflictError, match="--data-dir"):
        await put(store, [2], "load.forecast", kind=second)
    assert await store.names() == ("load.actual",)
    assert await store.holds_sample_data() == (first == "sample")


async def test_of_racing_sample_and_real_writers_one_kind_wins(store):
    kinds = ["sample", "file"] * 3
    writes = [put(store, [1], f"flow.x{i}", kind=kind) for i, kind in enumerate(kinds)]
    results = await asyncio.gather(*writes, return_exceptions=True)

    winners = [kind for kind, got in zip(kinds, results, strict=True) if isinstance(got, dict)]
    assert winners == ["sample" if await store.holds_sample_data() else "file"] * 3


async def test_a_part_cannot_replace_a_sum(store):
    await put(store, [10], HYDRO, parts=("reservoir",), partial=True)
    assert (await store.at([HYDRO], T0)).partial == (HYDRO,)
    with pytest.raises(ConflictError, match="all parts"):
        await put(store, [3], HYDRO, parts=("pumped",), partial=True)

    await put(store, [13], HYDRO, parts=("pumped", "reservoir"))
    with pytest.raises(ConflictError, match="all parts"):
        await put(store, [10], HYDRO, parts=("reservoir",))
    moment = await store.at([HYDRO], T0)
    assert (moment.values, moment.partial) == ({HYDRO: 13}, ())


async def test_every_import_is_an_event_but_an_idle_poll_is_not(store, database):
    for kind in ("feed", "feed", "file"):
        await put(store, [1], kind=kind)

    events = (await outbox.oldest(database)).entries
    assert sorted(event.details["sources"][0]["kind"] for event in events) == ["feed", "file"]


@pytest.mark.parametrize(
    ("name", "samples", "cause"),
    [
        ("demand", Samples.regular(T0, HOUR, [1]), "No series can be named"),
        ("load.actual", Samples.regular(T0, HOUR, [GAP]), "no sample"),
        ("load.actual", Samples.regular(T0, HOUR, [np.inf]), "too large"),
        ("load.actual", Samples.regular(T0, 48 * HOUR, [1]), "must last"),
        ("load.actual", Samples.of([1e9, 1e9 + 60], 900, [1, 2]), "overlap"),
        ("load.actual", Samples.of([0], 900, [1]), "outside the years"),
    ],
)
def test_unusable_samples_are_refused(name, samples, cause):
    with pytest.raises(InvalidInputError, match=cause):
        Measured(name, samples)
