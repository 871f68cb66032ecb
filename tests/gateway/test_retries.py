import asyncio
import uuid

import pytest

from tests.support.stack import OUTAGE, OUTAGE_ARGS, PEAK, PEAK_ARGS, call


@pytest.fixture
def send():
    headers = {"idempotency-key": uuid.uuid4().hex}
    return lambda client, path, body, user="operator": client.request(
        "POST", path, user, json=body, headers=headers
    )


@pytest.mark.parametrize(
    ("path", "body"),
    [("/chat/", {"message": PEAK}), ("/actions/", {"tool": "get_timeseries", "args": PEAK_ARGS})],
)
async def test_a_retry_gets_the_stored_reply_and_runs_nothing(rules, send, path, body):
    first = (await send(rules, path, body)).json()
    assert (await send(rules, path, body)).json() == first
    assert len(await rules.events(first, "call_dispatched")) == 1


async def test_a_key_belongs_to_one_request_of_one_user(rules, send):
    first = (await send(rules, "/chat/", {"message": PEAK})).json()
    reused = await send(rules, "/chat/", {"message": OUTAGE})
    assert (reused.status_code, reused.json()["code"]) == (422, "idempotency_key_reused")
    other = (await send(rules, "/chat/", {"message": PEAK}, "operator2")).json()
    assert other["session_id"] != first["session_id"]


async def test_a_retried_proposal_is_the_same_one_with_a_usable_token(rules, send):
    first, second = [(await send(rules, "/chat/", {"message": OUTAGE})).json() for _ in range(2)]
    assert second["approval"]["proposal_id"] == first["approval"]["proposal_id"]
    assert (await rules.decide("/approve/", second)).json()["type"] == "answer"
    assert (await rules.decide("/approve/", first)).status_code == 409


async def test_an_approval_whose_reply_was_lost_gives_its_outcome_again(rules, send):
    proposal = await rules.act("simulate_with_line_outages", OUTAGE_ARGS)
    body = {name: proposal["approval"][name] for name in ("session_id", "token")}
    rules.governance.drops_reply = lambda request: True
    assert (await send(rules, "/approve/", body)).status_code == 503
    rules.governance.mend()
    assert (await send(rules, "/approve/", body)).json()["type"] == "answer"
    assert len(await rules.events(proposal, "call_dispatched")) == 1
    assert (await rules.post("/approve/", body)).status_code == 409


async def test_a_retry_that_overtakes_its_request_gives_both_one_reply(stack, model, send):
    session = (await model.post("/new_chat/")).json()
    body, proposing = (
        {"message": OUTAGE, **session},
        call("simulate_with_line_outages", **OUTAGE_ARGS),
    )
    retried = asyncio.Future()

    async def overtaken():
        retried.set_result((await send(model, "/chat/", body)).json())
        return proposing

    stack.model.write(overtaken, proposing)
    first = (await send(model, "/chat/", body)).json()
    assert first["run_id"] == retried.result()["run_id"]
    approvals = (await model.get("/approvals/", limit=1000))["approvals"]
    assert [a["session_id"] for a in approvals].count(session["session_id"]) == 1
