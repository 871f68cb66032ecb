"""From ENTSO-E's exports of 2020 to governed answers, through the command and four processes."""

import json

import pytest

from tests.support.product import gridwarden, running
from tests.support.stack import OUTAGE, PEAK


@pytest.fixture(scope="module")
def product(real_data, tmp_path_factory):
    store = tmp_path_factory.mktemp("year") / "store"
    names = ("GR_Total_Load_2020.csv", "GR_Actual_Generation_2020.csv")
    files = [real_data / "greek-year" / name for name in names]
    imported = json.loads(gridwarden("import", *files, "--data-dir", store, "--json").stdout)
    assert imported["series"]["load.actual"]["count"] == 8782
    with running(store) as product:
        yield product


def facts(reply):
    return {fact["name"]: fact["value"] for fact in reply["facts"]}


def test_the_peak_comes_with_its_local_time(product):
    reply = product.chat(PEAK)
    peak = next(fact for fact in reply["facts"] if fact["name"] == "max")
    assert (peak["value"], peak["time"]) == (9510, "2020-07-31T14:00:00+03:00")
    assert "9,510 MW" in reply["text"]


@pytest.mark.parametrize(
    ("period", "samples", "expected"),
    [("on 2020-10-25", 25, 25), ("on 2020-03-29", 21, 23)],
)
def test_samples_are_counted_across_the_clock_changes(product, period, samples, expected):
    found = facts(product.chat(f"What was the actual load {period}?"))
    assert (found["samples"], found["expected_samples"]) == (samples, expected)


def test_a_power_flow_needs_every_measurement(product):
    solved = facts(product.chat("Run a power flow at 2020-07-31 14:00"))
    assert 0.93 < solved["min_voltage"] < solved["max_voltage"] < 1.07
    unsolved = product.chat("Run a power flow at 2020-01-28 06:00")
    assert unsolved["type"] == "diagnostic"
    assert "generation" in unsolved["text"]
    assert "min_voltage" not in facts(unsolved)


def test_an_outage_study_waits_runs_once_and_refuses_the_replay(product):
    proposal = product.chat(OUTAGE)
    assert product.approve(proposal).json()["type"] == "answer"
    assert product.approve(proposal).status_code == 409
    events = [e for e in product.verified_trail() if e["session_id"] == proposal["session_id"]]
    steps = [e["kind"] for e in events if e.get("tool") == "simulate_with_line_outages"]
    assert steps == [
        "proposal_created",
        "approval_consumed",
        "call_dispatched",
        "call_completed",
        "approval_refused",
    ]
