import subprocess
import sys
from collections import Counter
from typing import get_args

import pytest

from gridwarden_evaluation.faults.cluster import PARTS
from gridwarden_evaluation.faults.strikes import plan
from gridwarden_evaluation.faults.wiretap import Moment


def bench(*options):
    command = [sys.executable, "-m", "gridwarden_cli", "bench", "faults", *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=1200)


def test_a_seed_fixes_a_plan_that_kills_every_part_and_aims_at_every_moment():
    strikes = plan(1, 120)
    assert strikes == plan(1, 120) != plan(2, 120)
    assert Counter(strike.part for strike in strikes) == dict.fromkeys(PARTS, 20)
    assert {(strike.part, strike.moment) for strike in strikes} == {
        (part, moment) for part in PARTS for moment in (None, *get_args(Moment))
    }


def test_a_folder_that_is_in_use_is_left_alone(tmp_path):
    (tmp_path / "identity.key").write_text("mine")
    done = bench("--out", tmp_path)
    assert (done.returncode, "is not empty" in done.stderr) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["identity.key"]


@pytest.mark.slow
def test_the_command_runs_a_campaign_and_keeps_its_trail(tmp_path):
    done = bench("--kills", "12", "--seed", "2", "--out", tmp_path)
    assert (done.returncode, done.stdout.count(": held")) == (0, 6), done.stdout + done.stderr
    events = len((tmp_path / "trail.jsonl").read_text().splitlines())
    assert f"Events: {events}," in done.stdout
