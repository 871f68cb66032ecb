import asyncio
import json

import pytest
from sqlalchemy import insert, text
from sqlalchemy.exc import DBAPIError

from gridwarden_audit import chain
from gridwarden_audit.trail import Trail, events, migrate
from gridwarden_audit.verification import verify
from gridwarden_contracts.trail import ExportQuery
from gridwarden_runtime.clock import system_clock
from gridwarden_runtime.database import Database
from gridwarden_runtime.errors import ConflictError
from tests.audit.trails import NOW


@pytest.fixture
async def replicas(database_url):
    databases = [Database(database_url), Database(database_url)]
    await migrate(databases[0])
    yield databases
    for database in databases:
        await database.close()


async def lines(trail):
    return [line.text.encode() for line in await trail.export(ExportQuery(through=999, limit=999))]


async def test_concurrent_replicas_keep_one_chain_without_gaps(replicas):
    trails = [Trail(database, system_clock) for database in replicas]
    await asyncio.gather(*(trail.append([{"kind": "a"}, {"kind": "b"}]) for trail in trails * 15))
    stored = await lines(trails[0])
    assert [json.loads(line)["kind"] for line in stored] == ["a", "b"] * 30
    assert verify(stored, [], []).state == "tail_unverified"


async def test_a_batch_with_a_used_key_is_refused_whole(replicas):
    trail = Trail(replicas[0], system_clock)
    await trail.append([{"kind": "a", "key": "once"}])
    with pytest.raises(ConflictError):
        await trail.append([{"kind": "b"}, {"kind": "a", "key": "once"}])
    assert (await trail.head()).seq == len(await lines(trail)) == 1


async def test_an_event_cannot_choose_its_place_and_any_text_stays_on_its_line(replicas):
    trail = Trail(replicas[0], system_clock)
    await trail.append([{"kind": "a", "seq": 7, "hash": "x", "raw": "\n\u2028\x00ώ"}])
    [line] = await lines(trail)
    assert (json.loads(line)["seq"], json.loads(line)["raw"]) == (1, "\n\u2028\x00ώ")
    assert len(line.decode().splitlines()) == 1


@pytest.mark.parametrize(
    "statement",
    ["UPDATE audit_events SET kind = 'b'", "DELETE FROM audit_events", "TRUNCATE audit_events"],
)
async def test_the_database_refuses_to_change_an_event(replicas, statement):
    database = replicas[0]
    await Trail(database, system_clock).append([{"kind": "a"}])
    if not database.is_postgres:
        statement = statement.replace("TRUNCATE", "DELETE FROM")
    with pytest.raises(DBAPIError, match="append-only"):
        async with database.write() as connection:
            await connection.execute(text(statement))


async def test_callers_that_share_a_commit_do_not_share_a_refusal(replicas):
    trail = Trail(replicas[0], system_clock)
    await trail.append([{"kind": "first"}])
    batches = [[{"kind": "a"}, {"kind": "b", "key": f"key {n // 2}"}] for n in range(80)]
    results = await asyncio.gather(*map(trail.append, batches), return_exceptions=True)
    assert [type(result) for result in results] == [type(None), ConflictError] * 40
    stored = await lines(trail)
    assert [json.loads(line)["kind"] for line in stored] == ["first", *["a", "b"] * 40]
    assert verify(stored, [], []).state == "tail_unverified"


async def test_waiting_callers_share_one_commit_even_if_one_of_them_leaves(replicas):
    trail = Trail(replicas[0], system_clock)
    callers = [asyncio.create_task(trail.append([{"kind": "a"}])) for _ in range(10)]
    await asyncio.sleep(0)
    callers[0].cancel()
    await asyncio.gather(*callers[1:])
    assert len({json.loads(line)["time"] for line in await lines(trail)}) == 1


async def test_a_replica_follows_a_head_that_another_has_moved(replicas):
    trails = [Trail(database, system_clock) for database in replicas]
    for index in (0, 0, 1, 1, 0, 1, 0, 0):
        await trails[index].append([{"kind": "a"}, {"kind": "b"}])
    stored = await lines(trails[0])
    assert (len(stored), verify(stored, [], []).state) == (16, "tail_unverified")
    assert await trails[1].head() == (16, json.loads(stored[-1])["hash"])


async def test_a_long_batch_is_refused_whole_too(replicas):
    trail = Trail(replicas[0], system_clock)
    await trail.append([{"kind": "a", "key": "once"}])
    for count in (499, 500, 700):
        with pytest.raises(ConflictError):
            await trail.append([*[{"kind": "b"}] * count, {"kind": "a", "key": "once"}])
    assert (await trail.head()).seq == len(await lines(trail)) == 1


@pytest.mark.parametrize(("seq", "prev"), [(2, chain.GENESIS), (1, "f" * 64)])
async def test_the_database_refuses_an_event_that_does_not_follow_the_head(replicas, seq, prev):
    line, _ = chain.seal({"kind": "a"}, seq, NOW, prev)
    with pytest.raises(DBAPIError, match="does not follow"):
        async with replicas[0].write() as connection:
            await connection.execute(
                insert(events), {"seq": seq, "time": NOW, "kind": "a", "line": line}
            )
