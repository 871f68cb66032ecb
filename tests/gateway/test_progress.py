import json

from tests.support.stack import PEAK, PEAK_ARGS, call, final


async def events(client, message):
    response = await client.post("/chat/stream/", {"message": message})
    assert response.headers["content-type"].startswith("text/event-stream")
    blocks = (block.splitlines() for block in response.text.strip().split("\n\n"))
    return [
        (name.removeprefix("event: "), json.loads(data.removeprefix("data: ")))
        for name, data in blocks
    ]


async def test_progress_names_each_step_and_carries_no_text_of_the_model(stack, model):
    stack.model.write(call("open_breaker"), call("get_timeseries", **PEAK_ARGS), final("It is 42."))
    *progress, (last, reply) = await events(model, PEAK)
    outcomes = [
        (step["step"], step["stage"], step["tool"])
        for _, step in progress
        if step["stage"] not in ("planning", "checking")
    ]
    assert outcomes == [(1, "blocked", None), (2, "executed", "get_timeseries")]
    assert (last, reply["type"], reply["commentary"]) == ("reply", "answer", None)
    assert "breaker" not in str(progress)
    assert "It is" not in str(progress)


async def test_a_request_that_needs_no_planner_is_one_event(rules):
    ((name, reply),) = await events(rules, "Write me a poem")
    assert (name, reply["type"]) == ("reply", "refusal")


async def test_a_failure_is_an_http_error_before_the_run_and_an_event_after(stack, model):
    response = await model.post("/chat/stream/", {"message": PEAK, "session_id": "none"})
    assert response.status_code == 404

    async def with_the_trail_down():
        stack.audit.cut()
        return call("get_timeseries", **PEAK_ARGS)

    stack.model.write(with_the_trail_down)
    name, problem = (await events(model, PEAK))[-1]
    assert (name, problem["status"], problem["code"]) == ("problem", 503, "audit_unavailable")
