import json
from datetime import UTC, date, datetime

from click.testing import CliRunner

from gridwarden_cli.commands.sync import command
from tests.twin.feeds.replay import NOW, Reply, on_one_database, system_load_workbook, weather

NOON = datetime(2024, 5, 18, 12, tzinfo=UTC)


def ipto(server, workbooks):
    def answer(request):
        if request.query.get("FileCategory") == "RealTimeSCADASystemLoad":
            # Under another name for the same server, which shows whether the host is followed.
            folder = f"http://localhost:{server.server_port}/files"
            return Reply(json.dumps([{"file_path": f"{folder}/{name}"} for name in workbooks]))
        if name := request.path.partition("/ipto/files/")[2]:
            return Reply(workbooks[name])
        return None

    return answer


def downloads(server):
    return [request.path.rpartition("/")[2] for request in server.requests if not request.query]


async def test_ipto_takes_each_highest_revision_once(feeds, server, store):
    books = {
        f"20240518_Load_{n:02}.xlsx": system_load_workbook("18-05-2024", 4000 + n) for n in (2, 1)
    }
    server.answer = ipto(server, books)
    assert await feeds.sync("ipto")
    assert downloads(server) == ["20240518_Load_02.xlsx"]
    assert all(request.headers["Host"].startswith("127.0.0.1") for request in server.requests)

    assert await feeds.sync("ipto")
    assert downloads(server) == []

    books["20240518_Load_10.xlsx"] = system_load_workbook("18-05-2024", 4010)
    assert await feeds.sync("ipto")
    moment = await store.at(["load.ipto_net"], NOON)
    assert (moment.values, moment.sources) == (
        {"load.ipto_net": 4010},
        ("IPTO 20240518_Load_10.xlsx",),
    )


@on_one_database
async def test_a_damaged_workbook_does_not_keep_out_the_next(feeds, server, store):
    good = system_load_workbook("18-05-2024", 4000)
    server.answer = ipto(
        server, {"20240517_Load_01.xlsx": good[:500], "20240518_Load_01.xlsx": good}
    )
    assert not await feeds.sync("ipto")
    assert "20240517_Load_01.xlsx" in feeds.failures
    assert (await store.at(["load.ipto_net"], NOON)).values == {"load.ipto_net": 4000}


@on_one_database
async def test_a_page_in_place_of_the_list_is_a_failure(feeds, server):
    server.answer = lambda request: Reply("<html>Maintenance</html>")
    assert not await feeds.sync("ipto")
    assert "not a list of files" in feeds.failures


@on_one_database
async def test_weather_comes_from_the_archive_and_then_the_forecast(feeds, server, store):
    server.answer = lambda request: Reply(weather(request, 10 if "archive" in request.path else 20))
    assert await feeds.sync("open-meteo", first=date(2024, 1, 1))

    extent = (await store.extents())["weather.temperature"]
    assert (extent.end, extent.samples) == (datetime(2024, 5, 23, tzinfo=UTC), 143 * 24)
    assert {request.query["timezone"] for request in server.requests} == {"GMT"}
    for time, source in ((extent.start, "Open-Meteo archive"), (NOW, "Open-Meteo forecast")):
        assert (await store.at(["weather.temperature"], time)).sources == (source,)


@on_one_database
async def test_open_meteo_gives_its_reason_but_not_the_key(feeds, server):
    server.answer = lambda request: Reply(
        json.dumps({"error": True, "reason": f"Invalid key {request.query['apikey']}"}), 400
    )
    assert not await feeds.sync("open-meteo", open_meteo_key="k3y")
    assert "Invalid key [secret]" in feeds.failures


@on_one_database
async def test_another_zone_gets_no_greek_default(feeds, server):
    assert not await feeds.sync("ipto", "open-meteo", bidding_zone="NL")
    assert "GR only" in feeds.failures
    assert "GRIDWARDEN_WEATHER_LATITUDE" in feeds.failures
    assert server.requests == []


def test_the_command_reports_each_chunk_and_exits_by_the_outcome(server, tmp_path):
    runner = CliRunner(env={f"GRIDWARDEN_{k.upper()}": v for k, v in server.settings.items()})

    def sync(first, last):
        days = ["--from", first, "--to", last]
        return runner.invoke(
            command, ["--data-dir", str(tmp_path), "--source", "open-meteo", *days]
        )

    server.answer = lambda request: Reply(weather(request, 20))
    done = sync("2024-01-01", "2024-01-02")
    assert done.exit_code == 0
    assert "open-meteo weather, 2024-01-01 to 2024-01-02: 48 new, 0 revised" in done.stdout

    server.answer = lambda request: Reply(status=403)
    failed = sync("2024-01-01", "2024-01-03")
    assert (failed.exit_code, "FAILED. HTTP 403" in failed.stderr) == (1, True)
    assert sync("2024-01-02", "2024-01-01").exit_code == 2
