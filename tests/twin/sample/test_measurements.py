import asyncio
from datetime import UTC, datetime, timedelta

import pandas as pd
import pytest

from gridwarden_runtime.database import Database
from gridwarden_runtime.errors import ConflictError
from gridwarden_twin import outbox
from gridwarden_twin.measurements import Delivery, Measured, MeasurementStore, Samples, Source
from gridwarden_twin.sample import series
from gridwarden_twin.sample.measurements import top_up
from gridwarden_twin.store import migrate

NOW = datetime(2025, 1, 10, 22, 30, tzinfo=UTC)  # already 11 January in Athens
HOUR = timedelta(hours=1)


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    await migrate(database)
    yield database
    await database.close()


@pytest.fixture(scope="module")
def year():
    return series.generate(datetime(2026, 1, 1, tzinfo=series.ZONE))


def test_a_longer_data_set_begins_with_the_shorter_one(year):
    longer = series.generate(datetime(2027, 3, 5, tzinfo=series.ZONE))
    assert len(year) == 8760
    pd.testing.assert_frame_equal(longer.iloc[:8760], year)


def test_the_year_resembles_greece(year):
    load = year["load.actual"]
    generation = year.filter(regex=r"^generation\.")
    local = year.index.tz_convert(series.ZONE)
    assert year.notna().all(axis=None)
    assert 3000 < load.min() < 5300 < load.mean() < 6000 < 8500 < load.max() < 11_000
    assert load.idxmax().month in (6, 7, 8)
    assert load[local.dayofweek == 6].mean() < 0.95 * load[local.dayofweek == 2].mean()
    assert (generation >= 0).all(axis=None)
    assert (load - generation.sum(axis=1)).abs().max() < 2000
    assert (year["generation.solar"][(local.hour < 5) | (local.hour > 21)] == 0).all()
    assert 0.01 < (year["load.forecast"] / load - 1).abs().mean() < 0.04


async def test_a_later_start_adds_only_the_new_days(database, year):
    store = MeasurementStore(database)
    await top_up(database, NOW)
    ends = {extent.end for extent in (await store.extents()).values()}
    assert ends == {datetime(2025, 1, 14, tzinfo=series.ZONE)}

    await top_up(database, NOW + HOUR)
    await top_up(database, NOW + timedelta(days=3))

    _, later = (await outbox.oldest(database)).entries
    assert later.details["series"]["load.actual"] == {"added": 72, "revised": 0, "unchanged": 0}
    expected = year.iloc[: 16 * 24]
    stored = await store.over(list(year.columns), expected.index, HOUR)
    pd.testing.assert_frame_equal(stored.values, expected)
    assert await store.holds_sample_data()


async def test_two_replicas_store_it_once(database):
    await asyncio.gather(top_up(database, NOW), top_up(database, NOW))
    assert (await MeasurementStore(database).extents())["load.actual"].samples == 13 * 24
    assert len((await outbox.oldest(database)).entries) == 1


async def test_a_store_with_real_data_is_refused(database):
    store = MeasurementStore(database)
    real = Measured("load.actual", Samples.regular(NOW + timedelta(days=30), HOUR, [5000]))
    await store.write([Delivery(Source("file", "load.csv"), (real,))], time=NOW)
    with pytest.raises(ConflictError, match="real data"):
        await top_up(database, NOW)
    assert await store.names() == ("load.actual",)
