from datetime import UTC, date, datetime

import pytest

from gridwarden_contracts.catalogue import Holdings
from tests.support.twin import HOUR, NOW, running_twin, saved, town_network

# Midnight in Athens, two days before the clocks went back.
FRIDAY = datetime(2020, 10, 22, 21, tzinfo=UTC)


@pytest.fixture
async def twin(tmp_path):
    async with running_twin(**saved(tmp_path, town_network())) as twin:
        yield twin


async def held(twin):
    return Holdings.model_validate((await twin.http.get("/holdings")).raise_for_status().json())


async def test_an_empty_store_holds_nothing(twin):
    assert await held(twin) == Holdings()


async def test_only_whole_days_and_unambiguous_times_are_offered(twin):
    # The load ends with the repeated hour of Sunday, and Saturday's forecast has a gap.
    forecast = [100] * 30 + [float("nan")] + [100] * 22
    await twin.store({"load.actual": [100] * 53, "load.forecast": forecast}, FRIDAY)
    assert await held(twin) == Holdings(
        load_day=date(2020, 10, 24),
        compared_day=date(2020, 10, 23),
        operating_point=FRIDAY + 50 * HOUR,
    )


async def test_nothing_after_the_present_is_offered(twin):
    await twin.store({"load.actual": [100] * 96}, NOW - 48 * HOUR)
    assert await held(twin) == Holdings(load_day=date(2020, 12, 31), operating_point=NOW - HOUR)


async def test_no_power_flow_is_offered_for_the_load_of_another_system(twin):
    await twin.store({"load.actual": [6000] * 24}, FRIDAY)
    assert await held(twin) == Holdings(load_day=date(2020, 10, 23))
