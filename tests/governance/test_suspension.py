import pytest

from tests.support.stack import OUTAGE, PEAK, PEAK_ARGS, call


@pytest.fixture
async def suspend(stack):
    """Through another replica than the one that the test asks."""
    async with stack.client() as client:

        async def change(what):
            response = await client.request(
                "PUT", "/suspension/", "admin", json={"suspended": what}
            )
            return response.status_code

        yield change
        stack.audit.mend()
        assert await change("nothing") == 200


async def test_with_the_model_suspended_the_rules_plan(stack, model, suspend):
    await suspend("model")
    reply = await model.chat(PEAK)
    assert (reply["type"], reply["planner"], stack.model.requests) == ("answer", "rules", [])


async def test_suspending_the_model_stops_a_run_under_way(stack, model, suspend):
    async def thinking():
        await suspend("model")
        return call("get_timeseries", **PEAK_ARGS)

    stack.model.write(thinking)
    reply = await model.chat(PEAK)
    assert (reply["type"], reply["calls"]) == ("diagnostic", [])


async def test_with_the_assistant_suspended_no_tool_runs_until_it_is_resumed(rules, suspend):
    proposal = await rules.chat(OUTAGE)
    await suspend("assistant")
    for reply in (await rules.chat(PEAK), await rules.act("get_timeseries", PEAK_ARGS)):
        assert (reply["code"], reply["calls"]) == ("suspended", [])
    assert (await rules.decide("/approve/", proposal)).json()["code"] == "suspended"
    await suspend("nothing")
    assert (await rules.decide("/approve/", proposal)).json()["type"] == "answer"


async def test_the_switch_moves_only_on_the_record(stack, rules, suspend):
    await suspend("model")
    stack.audit.cut()
    assert await suspend("nothing") == 503
    stack.audit.mend()
    assert await rules.get("/suspension/") == {"suspended": "model"}
    last = (await rules.get("/audit/", "auditor", kind="suspension_changed"))["events"][-1]
    assert (last["user"], last["details"]) == ("admin", {"suspended": "model"})
