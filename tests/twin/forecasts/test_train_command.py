import asyncio
import re

import pytest
from click.testing import CliRunner

from gridwarden_cli.main import gridwarden
from gridwarden_runtime.errors import InvalidInputError
from tests.twin.forecasts.stores import between, fill, opened


def run(*args):
    return CliRunner().invoke(gridwarden, list(map(str, args)), catch_exceptions=False)


async def store_with(folder, table):
    async with opened(f"sqlite:///{folder}/twin.db") as resources:
        await fill(resources, table)


async def train(folder, *args):
    return await asyncio.to_thread(run, "train", "--data-dir", folder, *args)


async def test_trains_both_and_prints_held_out_figures_and_progress(tmp_path):
    await store_with(tmp_path, between("2025-06-01", "2025-09-01").filter(regex=r"^(load|g.*n)\."))
    window = ("--first-day", "2025-06-10", "--last-day", "2025-08-10")
    done = await train(tmp_path, *window, "--max-hours", 100)
    assert done.exit_code == 0
    assert done.stdout.count("trained on 2025-06-10 to 2025-08-10") == 2
    assert "504 held-out hours, 2025-08-11 to 2025-08-31" in done.stdout
    assert "majority baseline" in done.stdout
    assert "100 of 100 hours" in done.stderr


@pytest.mark.slow
async def test_trains_what_the_data_allows_and_says_what_it_does_not(tmp_path):
    await store_with(tmp_path, between("2025-01-01", "2025-04-01")[["load.actual"]])
    done = await train(tmp_path, "--last-day", "2025-12-31")
    assert done.exit_code == 0
    assert "No later day was held out" in done.stdout
    assert "The security model was not trained. It needs 42 training days" in done.stderr
    assert (await train(tmp_path, "security")).exit_code == 1


async def test_an_empty_store_is_an_error(tmp_path):
    done = await train(tmp_path)
    assert done.exit_code == 1
    assert "Run `gridwarden import`" in done.stderr


async def test_a_backward_window_is_an_error(tmp_path):
    with pytest.raises(InvalidInputError, match="after the last"):
        await train(tmp_path, "--first-day", "2020-01-02", "--last-day", "2020-01-01")


@pytest.mark.slow
async def test_beats_the_published_forecast_of_real_2020(tmp_path, real_data):
    files = sorted((real_data / "greek-year").glob("GR_Total_Load_20*.csv"))
    await asyncio.to_thread(run, "import", "--data-dir", tmp_path, *files)
    done = await train(tmp_path, "load", "--last-day", "2019-12-31")
    informed, unaided = map(float, re.findall(r"MAPE ([\d.]+)%", done.stdout))
    assert "(published forecast: 3.45%)" in done.stdout
    assert informed < 3.0
    assert unaided < 3.45
