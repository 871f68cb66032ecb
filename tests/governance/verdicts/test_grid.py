"""Verdicts on what the twin really returns, so that the names of the facts cannot drift apart."""

from datetime import UTC

import pytest

from gridwarden_contracts.replies import Fact
from gridwarden_governance.verdicts import VERDICTS, Findings
from tests.support.twin import NOON, running_twin, saved, town_network

AT_NOON = {"datetime": NOON.isoformat()}
OUTAGES = "simulate_with_line_outages"


async def verdict(twin, tool, args):
    measures = (await twin.call(tool, **args)).summary.measures
    assert len({measure.name for measure in measures}) == len(measures)
    facts = [Fact(**each.model_dump(), id=each.name, call_id="c", text="") for each in measures]
    found = Findings(facts, args, asks=())
    return "".join(span.text for span in found.render(VERDICTS[tool](found), UTC))


def network(*, spur=False, **line_columns):
    net = town_network(spur=spur)
    net.line = net.line.assign(**line_columns)
    net.bus["min_vm_pu"] = 0.8
    return net


@pytest.mark.parametrize(
    ("shape", "load_mw", "lead", "reason"),
    [
        ({}, 80, "The grid is N-1 secure at 2020-07-31 12:00 +00:00", "none of the 2 outages"),
        ({}, 110, "The grid is not N-1 secure", "fails 2 of the 2 outages screened, 2 with"),
        (
            {},
            110,
            "The grid is not",
            "(North), which takes line 1 (South) from 55.15 % to 110.63 %.",
        ),
        ({"spur": True}, 80, "The grid is not N-1 secure", "(Spur), which loses 8 MW of load"),
        (
            {"length_km": 150.0, "max_i_ka": 2.0},
            200,
            "The grid is not N-1 secure",
            "2 without a power flow solution",
        ),
        (
            {"max_loading_percent": 30.0, "max_loading_percent_nminus1": 100.0},
            80,
            "The grid is not N-1 secure",
            "already has 2 lines overloaded. None of the 2 outages screened adds a violation.",
        ),
        (
            {"max_loading_percent_nminus1": 120.0},
            110,
            "The grid is N-1 secure",
            "Temporary ratings are relied on for 2 outages",
        ),
        ({"max_i_ka": float("nan")}, 80, "No violation was found", "is not established"),
        ({"n1": False}, 80, "N-1 security at", "is unknown"),
    ],
)
async def test_a_screening_leads_with_the_answer(tmp_path, shape, load_mw, lead, reason):
    async with running_twin(**saved(tmp_path, network(**shape))) as twin:
        await twin.store({"load.actual": load_mw})
        text = await verdict(twin, "screen_n1", AT_NOON)
    assert text.startswith(lead)
    assert reason in text


async def test_the_other_tools_lead_with_the_answer(tmp_path):
    async with running_twin(**saved(tmp_path, network(spur=True))) as twin:
        await twin.store({"load.actual": 80})
        for tool, args, expected in [
            ("list_notifications", {}, "does not say that the grid is secure"),
            ("simulate_snapshot", AT_NOON, "The intact grid is within its limits"),
            (OUTAGES, AT_NOON | {"out_of_service_lines": [0]}, "within its limits, and no load"),
            (OUTAGES, AT_NOON | {"out_of_service_lines": [5]}, "insecure: 8 MW of load lost"),
            (OUTAGES, AT_NOON | {"out_of_service_lines": [0, 1]}, "2 buses (Town and Village)"),
            ("list_notifications", {"count": 1}, "Listing 1 of the 2 notifications stored"),
            ("get_notification", {"id": 1}, "out, 8 MW of load is lost. Nobody has ack"),
            ("get_topology", {"element": "summary"}, "has 3 buses, 3 lines, 0 transformers"),
            ("get_topology", {"element": "line", "name": "Spur"}, "Line number 5 is Spur"),
            ("get_topology", {"element": "line", "name": "Grid"}, "matches 2 lines"),
        ]:
            assert expected in await verdict(twin, tool, args)

        await twin.store({"load.actual": 210})
        assert "is insecure at" in await verdict(twin, "simulate_snapshot", AT_NOON)
