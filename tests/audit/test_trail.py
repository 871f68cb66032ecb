import asyncio
import json

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from gridwarden_audit.trail import Trail, migrate
from gridwarden_audit.verification import verify
from gridwarden_contracts.trail import ExportQuery
from gridwarden_runtime.clock import system_clock
from gridwarden_runtime.database import Database
from gridwarden_runtime.errors import ConflictError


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
