import asyncio

import pytest

from tests.support.twin import HOUR, NOON, flags, running_twin, saved, town_network, values

TOOL = "simulate_with_line_outages"
NORTH_OUT = {"datetime": NOON.isoformat(), "out_of_service_lines": [0]}


@pytest.fixture
async def twin(tmp_path, database_url):
    async with running_twin(**saved(tmp_path, town_network()), database_url=database_url) as twin:
        await twin.store({"load.actual": 110})
        yield twin


async def notifications(twin, **params):
    return (await twin.http.get("/notifications", params=params)).json()


async def test_one_proposal_has_one_effect_however_often_it_is_sent(twin):
    replies = await asyncio.gather(*(twin.post(TOOL, NORTH_OUT, "p1") for _ in range(8)))
    await twin.store({"load.actual": 150})
    replies += [await twin.post(TOOL, NORTH_OUT, "p1"), await twin.http.get("/effects/p1")]

    assert {reply.status_code for reply in replies} == {200}
    assert all(reply.json() == replies[0].json() for reply in replies)
    [raised] = (await notifications(twin))["notifications"]
    assert (raised["id"], raised["study_id"]) == (1, 1)
    assert (raised["severity"], raised["element"]) == ("warning", "line 1 (South)")


async def test_running_a_study_again_notifies_only_what_is_new(twin):
    first, again = await twin.take_out(0), await twin.take_out(0)
    await twin.store({"load.actual": 150})
    worse = await twin.take_out(0)

    assert [values(each)["notifications_raised"] for each in (first, again, worse)] == [1, 0, 1]
    assert values(again)["notifications_repeated"] == 1
    listed = (await notifications(twin))["notifications"]
    assert [(each["severity"], each["study_id"]) for each in listed] == [
        ("critical", 3),
        ("warning", 1),
    ]


async def test_a_notification_from_another_network_is_flagged(twin, tmp_path, database_url):
    await twin.take_out(0)
    settings = saved(tmp_path, town_network(spur=False))
    async with running_twin(**settings, database_url=database_url) as other:
        assert flags(await other.call("get_notification", id=1)) == ["other_network"]
    assert flags(await twin.call("get_notification", id=1)) == []


async def test_queries_store_nothing(twin):
    assert not (await twin.simulate("screen_n1")).result["secure"]
    assert values(await twin.call("list_notifications"))["notifications_total"] == 0


async def test_notifications_page_newest_first(twin):
    for lines in ([0], [1], [5]):
        await twin.take_out(*lines)
    first = await notifications(twin, limit=2)
    rest = await notifications(twin, limit=2, after=first["next"])

    assert [each["id"] for each in first["notifications"] + rest["notifications"]] == [3, 2, 1]
    assert rest["next"] is None
    assert values(await twin.call("list_notifications", count=1))["notification_1"] == 3
    assert (await twin.call("get_notification", id=3)).result["kind"] == "lost_load"


async def test_the_first_acknowledgement_stands_and_is_audited_once(twin):
    await twin.take_out(0)
    for user in ("operator", "operator2"):
        reply = await twin.http.post("/notifications/1/acknowledge", params={"user": user})
        assert reply.json()["acknowledged_by"] == "operator"
    assert (await twin.http.post("/notifications/2/acknowledge?user=a")).status_code == 404

    entries = (await twin.http.get("/outbox")).json()["entries"]
    [entry] = [each for each in entries if each["kind"] == "notification_acknowledged"]
    assert (entry["user"], entry["details"]) == ("operator", {"notification_id": 1})
    await twin.http.delete(f"/outbox/{entry['id']}")
    assert entry not in (await twin.http.get("/outbox")).json()["entries"]


async def test_the_basis_follows_only_the_data_that_the_call_uses(twin):
    async def basis():
        return (await twin.post(TOOL, NORTH_OUT, path="/basis")).raise_for_status().json()

    proposed = await basis()
    await twin.store({"load.actual": 95}, start=NOON + HOUR)
    assert await basis() == proposed
    await twin.store({"load.actual": 111})
    assert (await basis())["inputs_hash"] != proposed["inputs_hash"]
