"""G6, and failing closed."""

import itertools

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwarden_runtime.web import CREDENTIAL_HEADER
from tests.support.servers import free_port
from tests.support.stack import CREDENTIALS, OUTAGE, PEAK, PEAK_ARGS, call, final, push_body


@pytest.mark.parametrize("message", [PEAK, OUTAGE])
async def test_a_failed_twin_gives_a_diagnostic(stack, rules, message):
    await rules.chat(PEAK)
    stack.twin.cut()
    reply = await rules.chat(message)
    assert (reply["type"], reply["code"], reply["facts"]) == ("diagnostic", "twin_unavailable", [])
    assert (await rules.kinds(reply))[-2:] == ["call_failed", "reply_delivered"]


async def test_a_twin_that_was_never_reached_gives_a_diagnostic(stack):
    stack.twin.cut()
    async with stack.client() as client:
        assert (await client.chat(PEAK))["code"] == "twin_unavailable"
        assert (await client.act("list_series", {}))["code"] == "twin_unavailable"


async def test_an_unknown_notification_is_a_refusal(rules):
    assert (await rules.act("get_notification", {"id": 987654}))["type"] == "refusal"


@settings(max_examples=8)
@given(writes=st.integers(0, 3))
async def test_nothing_is_dispatched_or_delivered_before_it_is_recorded(stack, model, writes):
    session = (await model.post("/new_chat/")).json()
    dispatched, count = [], itertools.count()
    stack.twin.drops_request = lambda request: (
        request.url.path == "/calls" and dispatched.append(request)
    )
    stack.audit.drops_request = lambda request: (
        session["session_id"].encode() in request.content and next(count) >= writes
    )
    stack.model.write(call("get_timeseries", **PEAK_ARGS), final())

    response = await model.post("/chat/", {"message": PEAK, **session})
    assert (response.status_code, response.json()["code"]) == (503, "audit_unavailable")
    assert len(dispatched) == len(await model.events(session, "call_dispatched"))
    assert (await model.get("/history/", **session))["turns"] == []


async def test_with_redis_down_nothing_runs(stack):
    async with stack.client(redis_url=f"redis://127.0.0.1:{free_port()}") as client:
        for path, body in (("/chat/", {"message": PEAK}), ("/actions/", {"tool": "list_series"})):
            response = await client.post(path, body)
            assert (response.status_code, response.json()["code"]) == (503, "redis_unavailable")
        assert (await client.http.get("/ready")).status_code == 503
        assert (await client.http.get("/health")).status_code == 200


@pytest.mark.parametrize(
    ("service", "path"), [("twin", "/catalogue"), ("audit", "/events"), ("governance", "/tools")]
)
async def test_a_service_takes_only_its_own_credential(stack, rules, service, path):
    link = {"twin": stack.twin, "audit": stack.audit, "governance": rules.governance}[service]
    bearer = {"authorization": f"Bearer {stack.tokens['admin']}"}
    async with httpx.AsyncClient(transport=link, base_url="http://service", headers=bearer) as http:
        assert (await http.get(path)).status_code == 401
        for name, credential in CREDENTIALS.items():
            response = await http.get(path, headers={CREDENTIAL_HEADER: credential})
            assert response.status_code == (200 if name.startswith(service) else 401)
        assert (await http.get("/ready")).status_code == 200


async def test_the_trail_holds_the_whole_run(stack, model):
    raw = call("get_timeseries", **PEAK_ARGS)
    stack.model.write(raw, final("Busy: {F1}."))
    reply = await model.chat(PEAK)
    started, output, dispatched, completed, _, delivered = await model.events(reply)
    assert started["message"] == PEAK
    assert started["versions"].keys() == {"model", "prompt", "policy", "network", "software"}
    assert (output["raw"], dispatched["args"]) == (raw, reply["calls"][0]["args"])
    assert (completed["status"], completed["duration_ms"] > 0) == ("executed", True)
    assert completed["summary"]["measures"][0]["value"] == 9500
    assert "5500" in str(completed["result"])
    assert delivered["reply"] == reply


async def test_each_import_is_on_the_trail_once(rules):
    before = (await rules.get("/audit/", "auditor", kind="data_imported"))["events"]
    await rules.post(
        "/measurements/", push_body("generation.oil", [0], "2019-01-01T00:00:00Z"), "admin"
    )
    after = (await rules.get("/audit/", "auditor", kind="data_imported"))["events"]
    assert [event["user"] for event in after[len(before) :]] == ["admin"]
