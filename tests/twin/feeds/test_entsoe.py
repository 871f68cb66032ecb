import asyncio
import logging
import time
from datetime import date, timedelta
from itertools import pairwise

import pytest

from gridwarden_runtime.errors import ConflictError
from gridwarden_twin.feeds import client
from gridwarden_twin.feeds.sync import Wanted
from tests.twin.feeds.replay import NO_DATA, NOW, TOKEN, Reply, on_one_database, weather
from tests.twin.measurements.builders import HOUR, put
from tests.twin.measurements.documents import acknowledgement, generation, load

DAY = timedelta(days=1)
APRIL = {"first": date(2024, 4, 1), "last": date(2024, 4, 30)}


def steady_load(megawatts, **options):
    def answer(request):
        if request.asks_for("A65"):
            return Reply(load(request.period[0], [megawatts] * request.hours, **options))
        return None

    return answer


def first_load_replies(*replies):
    queue = list(replies)
    return lambda request: (
        queue.pop(0) if queue and request.asks_for("A65") else steady_load(5000)(request)
    )


async def samples_of_load(store):
    return (await store.extents())["load.actual"].samples


@on_one_database
async def test_a_backfill_is_chunked_and_paced_and_done_once(feeds, server, store):
    server.answer = steady_load(5000)
    assert await feeds.sync("entsoe", **APRIL)

    periods = [request.period for request in server.asked_for("A65")]
    assert all(end - start <= 7 * DAY for start, end in periods)
    assert all(earlier[1] == later[0] for earlier, later in pairwise(periods))
    assert await samples_of_load(store) == 30 * 24
    assert len(server.requests) / sum(feeds.waits) < 400 / 60

    assert await feeds.sync("entsoe", **APRIL)
    assert server.requests == []
    await feeds.sync("entsoe", **APRIL, again=True)
    assert len(server.asked_for("A65")) == len(periods)


async def test_it_resumes_after_an_outage_and_after_a_long_stop(feeds, server, store):
    def down_from_the_third(request):
        up = len(server.requests) < 3
        return steady_load(5000)(request) if up else Reply("Service Unavailable", 503)

    server.answer = down_from_the_third
    assert not await feeds.sync("entsoe", **APRIL)
    assert "HTTP 503" in feeds.failures
    assert len(server.requests) == 2 + 2 * client.ATTEMPTS

    server.answer = steady_load(5000)
    assert await feeds.sync("entsoe")
    assert server.asked_for("A65")[0].period[0].date() == date(2024, 4, 13)
    assert await samples_of_load(store) == 50 * 24
    prices = [request for request in server.requests if request.query["documentType"] == "A44"]
    assert (prices[0].period[0].date(), prices[-1].period[1].date()) == (
        date(2024, 4, 1),
        date(2024, 5, 22),
    )


async def test_recent_days_are_read_again_for_revisions(feeds, server, store):
    server.answer = steady_load(5000)
    await feeds.sync("entsoe")

    server.answer, feeds.now = steady_load(5100), NOW + 20 * DAY
    await feeds.sync("entsoe")
    assert (await store.at(["load.actual"], NOW - 4 * DAY)).values == {"load.actual": 5100}
    assert await samples_of_load(store) == 26 * 24


@on_one_database
async def test_it_backs_off_and_recovers(feeds, server, store):
    server.answer = first_load_replies(
        Reply(status=503),
        Reply(load(NOW, [1]), cut=True),
        Reply(status=429, headers={"retry-after": 30}),
        Reply(status=429),
    )
    assert await feeds.sync("entsoe")
    assert [wait for wait in feeds.waits if wait > 1] == [2, 4, 30, 610]
    assert await samples_of_load(store) == 6 * 24


@on_one_database
async def test_a_silent_server_is_given_up_on(feeds, server):
    server.answer = lambda request: time.sleep(0.05)
    assert not await feeds.sync("entsoe", feed_timeout_s=0.01)
    assert "TimeoutError" in feeds.failures


@pytest.mark.parametrize("status", [200, 400])
@on_one_database
async def test_no_data_is_not_a_failure(feeds, server, store, status):
    server.answer = lambda request: Reply(NO_DATA, status)
    assert await feeds.sync("entsoe")
    assert await store.names() == ()


@on_one_database
async def test_an_unusable_reply_fails_its_chunk_and_is_asked_for_again(feeds, server, store):
    week = {"first": date(2024, 4, 1), "last": date(2024, 4, 7)}
    for reply, cause in [
        (Reply(acknowledgement("The period exceeds P1M."), 400), "P1M"),
        (Reply("404 page not found", 404), "HTTP 404"),
        (Reply(status=401), "Check the token"),
        (Reply(status=302, headers={"location": "/entsoe/moved"}), "not followed"),
        (Reply("<html>Maintenance</html>"), "a web page"),
        (Reply(load(NOW, [5000] * 9)[:-99]), "truncated"),
        (Reply(load(NOW, [5000], area="10YNL----------L")), "bidding zone NL"),
        (Reply(b" " * (client.MAX_REPLY_BYTES + 1)), "larger than"),
    ]:
        server.answer = first_load_replies(reply)
        assert not await feeds.sync("entsoe", **week)
        assert cause in feeds.failures
        assert await store.names() == ()
    assert await feeds.sync("entsoe", **week)
    assert (len(server.requests), await samples_of_load(store)) == (1, 7 * 24)


@on_one_database
async def test_the_token_is_in_no_url_log_or_message(feeds, server, caplog):
    caplog.set_level(logging.DEBUG)
    server.answer = lambda request: Reply(acknowledgement(f"Unknown token {TOKEN}"), 400)
    await feeds.sync("entsoe")

    assert {request.headers["SECURITY_TOKEN"] for request in server.requests} == {TOKEN}
    assert "Unknown token" in feeds.failures
    assert TOKEN not in feeds.failures + caplog.text + str([r.query for r in server.requests])


async def test_a_late_part_or_fuel_is_missing_and_one_never_seen_is_unreported(
    feeds, server, store
):
    def types(**fuels):
        return lambda request: (
            request.asks_for("A75") and Reply(generation(request.period[0], **fuels))
        )

    server.answer = types(B04=[900] * 24, B16=[5] * 24, B10=[10] * 24, B12=[100] * 24)
    assert await feeds.sync("entsoe")
    server.answer = types(B16=[5] * 48, B12=[100] * 48)
    assert not await feeds.sync("entsoe")
    assert "generation.hydro lacks a part" in feeds.failures

    names = [f"generation.{fuel}" for fuel in ("hydro", "gas", "solar", "oil")]
    assert (await store.at(names, NOW - 5 * DAY)).values["generation.hydro"] == 110
    late = await store.at(names, NOW - 5 * DAY + 24 * HOUR)
    assert (list(late.missing), list(late.values), late.unreported) == (
        names[:2],
        [names[2]],
        (names[3],),
    )


@on_one_database
async def test_one_failing_source_does_not_stop_the_others(feeds, server, store):
    server.answer = lambda request: (
        Reply(weather(request, 21.5)) if "weather" in request.path else Reply(status=500)
    )
    assert not await feeds.sync("entsoe", "ipto", "open-meteo", entsoe_token=None)
    assert "GRIDWARDEN_ENTSOE_TOKEN" in feeds.failures
    assert await store.names() == ("weather.temperature",)


@on_one_database
async def test_on_a_schedule_it_outlives_a_failure(feeds, server, store):
    server.answer = first_load_replies(Reply(status=401))

    async def two_passes(seconds):
        feeds.waits.append(seconds)
        if feeds.waits.count(900) == 2:
            raise asyncio.CancelledError

    feeds.sleep = two_passes
    with pytest.raises(asyncio.CancelledError):
        await feeds.build().keep_up(["entsoe"], Wanted(), 900)
    assert "HTTP 401" in feeds.failures
    assert await samples_of_load(store) == 6 * 24


@on_one_database
async def test_a_sample_store_is_refused_before_any_request(feeds, server, store):
    await put(store, [5000], kind="sample")
    with pytest.raises(ConflictError, match="sample data"):
        await feeds.sync("entsoe")
    assert server.requests == []
