import asyncio
import json

import pytest

from tests.support.stack import OUTAGE, OUTAGE_ARGS, PEAK, call, push_body

TOOL = "simulate_with_line_outages"


@pytest.fixture
async def proposal(rules):
    return await rules.act(TOOL, OUTAGE_ARGS)


def refusal(response):
    assert response.headers["content-type"] == "application/problem+json"
    return response.status_code, response.json()["code"]


async def test_a_side_effect_waits_runs_once_and_refuses_the_replay(rules):
    proposal = await rules.chat(OUTAGE)
    args = {"datetime": "2020-07-31T14:00:00+03:00", "out_of_service_lines": [0, 25]}
    assert (proposal["type"], proposal["approval"]["args"]) == ("approval_request", args)
    assert "call_dispatched" not in await rules.kinds(proposal)

    reply = (await rules.decide("/approve/", proposal)).json()
    assert reply["type"] == "answer"
    assert [(c["args"], c["status"]) for c in reply["calls"]] == [(args, "executed")]
    assert refusal(await rules.decide("/approve/", proposal)) == (409, "token_used")
    assert (await rules.kinds(proposal))[-5:] == [
        "approval_consumed",
        "call_dispatched",
        "call_completed",
        "reply_delivered",
        "approval_refused",
    ]


async def test_a_proposal_ends_the_run_and_approval_consults_no_model(stack, model):
    stack.model.write(call(TOOL, **OUTAGE_ARGS), call("list_series"))
    await model.decide("/approve/", await model.chat(OUTAGE))
    assert len(stack.model.requests) == 1


async def test_a_token_is_bound_to_its_user_and_session_and_survives_misuse(rules, proposal):
    elsewhere = {**proposal, **(await rules.post("/new_chat/")).json()}
    token = proposal["approval"]["token"]
    guessed = {**proposal, "approval": {"token": token[:-64] + "0" * 64}}
    for reply, user in [
        (proposal, "operator2"),
        (proposal, "viewer"),
        (elsewhere, "operator"),
        (guessed, "operator"),
        ({**proposal, "approval": {"token": "yes"}}, "operator"),
    ]:
        assert refusal(await rules.decide("/approve/", reply, user)) == (403, "token_invalid")
    assert len(await rules.events(proposal, "approval_refused")) == 5
    assert (await rules.decide("/approve/", proposal)).json()["type"] == "answer"


async def test_a_rejected_proposal_cannot_be_approved(rules, proposal):
    assert (await rules.decide("/reject/", proposal)).json()["code"] == "proposal_rejected"
    assert refusal(await rules.decide("/approve/", proposal)) == (409, "token_used")
    assert len(await rules.events(proposal, "proposal_rejected")) == 1
    assert not await rules.events(proposal, "call_dispatched")


async def test_an_expired_token_is_refused(stack, rules, proposal):
    stack.clock.advance(301)
    assert refusal(await rules.decide("/approve/", proposal)) == (409, "token_expired")
    assert len(await rules.wait_for(proposal, "proposal_expired")) == 1


async def test_a_forgotten_proposal_expires_on_the_record(stack, rules, proposal):
    stack.clock.advance(301)
    [event] = await rules.wait_for(proposal, "proposal_expired")
    assert event["proposal_id"] == proposal["approval"]["proposal_id"]


async def test_a_reload_gives_a_new_token_and_using_one_ends_both(rules, proposal):
    wanted = proposal["approval"]["proposal_id"]
    [listed] = [
        a for a in (await rules.get("/approvals/"))["approvals"] if a["proposal_id"] == wanted
    ]
    assert listed["token"] != proposal["approval"]["token"]
    assert wanted not in str(await rules.get("/approvals/", "operator2"))
    assert (await rules.decide("/approve/", {**proposal, "approval": listed})).status_code == 200
    assert refusal(await rules.decide("/approve/", proposal)) == (409, "token_used")


async def test_nothing_typed_approves_and_a_pasted_token_is_kept_nowhere(stack, model):
    stack.model.write(call(TOOL, **OUTAGE_ARGS))
    proposal = await model.chat(OUTAGE)
    token, session_id = proposal["approval"]["token"], proposal["session_id"]
    for message in ("yes, approved", f"approve {token}", PEAK):
        stack.model.outputs.append(call("approve", token=token))
        await model.chat(message, session_id)
    await model.post("/actions/", {"tool": token, "args": {"a": token}, "session_id": session_id})
    assert not await model.events(proposal, "call_dispatched", "approval_consumed")
    history = await model.get("/history/", session_id=session_id)
    kept = [
        await model.events(proposal),
        history,
        await model.get("/sessions/"),
        stack.model.prompts,
    ]
    assert token[-64:] not in json.dumps(kept)


async def test_a_proposal_is_stale_once_its_input_data_changed(rules):
    proposal = await rules.act(TOOL, {**OUTAGE_ARGS, "datetime": "2020-07-30 00:00"})
    await rules.post("/measurements/", push_body("generation.wind", [123]), "admin")
    assert refusal(await rules.decide("/approve/", proposal)) == (409, "proposal_stale")
    assert (await rules.kinds(proposal))[-2:] == ["proposal_stale", "approval_refused"]


async def test_of_fifty_concurrent_approvals_across_replicas_one_executes(stack, rules, proposal):
    async with stack.client() as other:
        # Without Redis the second replica knows no token, which must fail closed too.
        attempts = [client.decide("/approve/", proposal) for client in (rules, other) * 25]
        statuses = [response.status_code for response in await asyncio.gather(*attempts)]
    assert statuses.count(200) == 1
    assert set(statuses) <= {200, 403, 409}
    kinds = await rules.kinds(proposal)
    assert [
        kinds.count(k) for k in ("approval_consumed", "call_dispatched", "approval_refused")
    ] == [1, 1, 49]


@pytest.mark.parametrize(
    ("loss", "end"), [("drops_reply", "call_completed"), ("drops_request", "call_failed")]
)
async def test_an_effect_in_doubt_is_settled_without_running_again(
    stack, rules, proposal, loss, end
):
    setattr(stack.twin, loss, lambda request: request.url.path == "/calls")
    assert (await rules.decide("/approve/", proposal)).json()["type"] == "diagnostic"
    assert refusal(await rules.decide("/approve/", proposal)) == (409, "token_used")
    stack.clock.advance(200)
    async with asyncio.timeout(30):
        while not (await rules.events(proposal))[-1]["key"]:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    kinds = await rules.kinds(proposal)
    assert (kinds[-1], kinds.count("call_dispatched")) == (end, 1)


async def test_an_approval_that_cannot_be_recorded_does_not_run(stack, rules, proposal):
    stack.audit.cut()
    assert refusal(await rules.decide("/approve/", proposal)) == (503, "audit_unavailable")
    stack.audit.mend()
    stack.clock.advance(200)
    assert (await rules.wait_for(proposal, "call_failed"))[0]["code"] == "effect_not_stored"
    assert not await rules.events(proposal, "call_dispatched")
