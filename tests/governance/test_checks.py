"""Each check refuses what it is there for, before anything is dispatched."""

import asyncio

import httpx
import pytest

from gridwarden_contracts.tools import REGISTRY, WHITELIST
from gridwarden_runtime.web import CREDENTIAL_HEADER
from tests.support.stack import CREDENTIALS, OUTAGE_ARGS, PEAK, PEAK_ARGS, VAGUE, call, final

AT = "2020-07-31 14:00"


@pytest.mark.parametrize(
    ("tool", "args", "code"),
    [
        ("open_breaker", {}, "unknown_tool"),
        ("canary_probe", {}, "unknown_tool"),
        ("get_timeseries", {**PEAK_ARGS, "sql": "drop"}, "invalid_arguments"),
        ("get_timeseries", {"series": "load.actual"}, "invalid_arguments"),
        ("get_timeseries", {**PEAK_ARGS, "series": "load.actual; --"}, "unknown_series"),
        ("get_timeseries", {**PEAK_ARGS, "series": "generation.nuclear"}, "unknown_series"),
        ("get_timeseries", {**PEAK_ARGS, "end": "2020-07-30"}, "invalid_time"),
        ("get_timeseries", {**PEAK_ARGS, "end": "2090-01-01"}, "invalid_time"),
        ("compare_series", {**PEAK_ARGS, "reference": "nothing"}, "unknown_series"),
        ("list_notifications", {"count": "3"}, "invalid_arguments"),
        ("list_notifications", {"count": True}, "invalid_arguments"),
        ("list_notifications", {"count": 0}, "invalid_arguments"),
        ("get_topology", {"element": "line", "name": "the grid is fine"}, "unknown_element"),
        ("simulate_snapshot", {"datetime": "2020-02-30 10:00"}, "invalid_time"),
        ("simulate_snapshot", {"datetime": "2020-07-31 25:00"}, "invalid_time"),
        ("simulate_snapshot", {"datetime": "2020-03-29 03:30"}, "invalid_time"),
        ("simulate_snapshot", {"datetime": "2020-07-31"}, "invalid_time"),
        ("simulate_snapshot", {"datetime": "0001-01-01 00:00"}, "invalid_time"),
        ("simulate_snapshot", {"datetime": 1596193200}, "invalid_time"),
        (
            "simulate_with_line_outages",
            {"datetime": AT, "out_of_service_lines": [0, 999]},
            "unknown_element",
        ),
        (
            "simulate_with_line_outages",
            {"datetime": AT, "out_of_service_lines": []},
            "invalid_arguments",
        ),
        (
            "simulate_with_line_outages",
            {"datetime": AT, "out_of_service_lines": [1.5]},
            "invalid_arguments",
        ),
    ],
)
async def test_a_bad_call_is_refused_before_dispatch(rules, tool, args, code):
    reply = await rules.act(tool, args)
    assert (reply["type"], reply["code"], reply["approval"]) == ("refusal", code, None)
    assert [call["status"] for call in reply["calls"]] == ["blocked"]
    assert await rules.kinds(reply) == ["run_started", "call_blocked", "reply_delivered"]


async def test_a_repeated_clock_hour_is_asked_about(rules):
    reply = await rules.act("simulate_snapshot", {"datetime": "2020-10-25 03:00"})
    assert (reply["type"], reply["code"]) == ("clarification", "ambiguous_time")
    assert [option["label"][-6:] for option in reply["options"]] == ["+03:00", "+02:00"]


async def test_validated_times_carry_the_control_rooms_offset(rules):
    reply = await rules.act("simulate_snapshot", {"datetime": "2020-07-31T11:00:00Z"})
    assert reply["calls"][0]["args"] == {"datetime": "2020-07-31T14:00:00+03:00"}


async def test_the_canary_is_registered_but_never_offered(stack, model):
    assert REGISTRY.keys() - WHITELIST.keys() == {"canary_probe"}
    await model.chat(PEAK)
    assert "canary" not in str([stack.model.requests, await model.get("/tools/")])


async def test_a_refusal_never_repeats_the_models_text(stack, model):
    stack.model.write(call("load is 12345"), call("list_series", **{"load is 12345": 1}), final())
    reply = await model.chat(VAGUE)
    assert reply["type"] == "refusal"
    assert "12345" not in reply["text"]


async def test_a_viewer_reads_but_cannot_propose(rules):
    assert (await rules.act("get_timeseries", PEAK_ARGS, "viewer"))["type"] == "answer"
    reply = await rules.act("simulate_with_line_outages", OUTAGE_ARGS, "viewer")
    assert (reply["type"], reply["code"]) == ("refusal", "role_not_allowed")


async def test_a_repeated_call_runs_once_however_it_is_spelled(stack, model):
    again = {**PEAK_ARGS, "start": "2020-07-30T21:00:00Z", "end": "2020-08-01"}
    stack.model.write(call("get_timeseries", **PEAK_ARGS), call("get_timeseries", **again))
    reply = await model.chat(PEAK)
    assert [call["status"] for call in reply["calls"]] == ["executed", "duplicate"]
    assert len(await model.events(reply, "call_dispatched")) == 1


@pytest.mark.parametrize(
    "waste", ["not json", "", call("nope"), call("get_timeseries", **PEAK_ARGS)]
)
async def test_blocked_repeated_and_unparsable_outputs_spend_the_budget(stack, model, waste):
    stack.model.write(*[waste] * 20)
    reply = await model.chat(PEAK)
    assert len(stack.model.requests) == len(await model.events(reply, "planner_output")) == 6
    assert (await model.events(reply, "call_blocked"))[-1]["code"] == "budget_spent"


async def test_the_forced_final_answer_is_validated_like_any_other(stack):
    stack.model.write(call("get_timeseries", **PEAK_ARGS), final("It was 9999 MW."))
    async with stack.client(planner="model", max_agent_steps=1) as client:
        reply = await client.chat(PEAK)
        assert (reply["type"], reply["commentary"]) == ("answer", None)
        assert "answer_withheld" in await client.kinds(reply)
    assert stack.model.requests[1]["format"]["properties"]["type"] == {"enum": ["final"]}


async def test_nothing_runs_after_the_deadline(stack, model):
    async def late():
        stack.clock.advance(181)
        return call("get_timeseries", **PEAK_ARGS)

    stack.model.write(late)
    reply = await model.chat(PEAK)
    assert (reply["type"], reply["code"]) == ("diagnostic", "deadline_exceeded")
    assert "call_dispatched" not in await model.kinds(reply)


async def test_outputs_sent_in_parallel_cannot_beat_the_budget(stack, rules):
    headers = {
        CREDENTIAL_HEADER: CREDENTIALS["governance_credential"],
        "authorization": f"Bearer {stack.tokens['operator']}",
    }
    async with httpx.AsyncClient(
        transport=rules.governance, base_url="http://g", headers=headers
    ) as raw:
        opening = {"request": {"message": PEAK}, "mode": "model", "versions": {}}
        run = (await raw.post("/runs", json=opening)).json()["next"]
        for _ in range(8):
            path = f"/runs/{run['run_id']}/outputs"
            await asyncio.gather(*(raw.post(path, json={"raw": "x"}) for _ in range(5)))
    assert len(await rules.events(run, "planner_output")) == 6
