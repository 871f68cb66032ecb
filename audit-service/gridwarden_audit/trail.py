"""The stored trail. Nothing here updates or deletes an event, and the database refuses to."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    MetaData,
    String,
    Table,
    Text,
    insert,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError

from gridwarden_audit import chain
from gridwarden_contracts.base import JsonObject
from gridwarden_contracts.trail import KEY_TAKEN, EventQuery, ExportQuery
from gridwarden_runtime.clock import Clock
from gridwarden_runtime.database import Database, UtcDateTime
from gridwarden_runtime.errors import ConflictError

SEARCHABLE = ("kind", "session_id", "run_id", "call_id", "user", "tool")

metadata = MetaData()
events = Table(
    "audit_events",
    metadata,
    Column("seq", BigInteger, primary_key=True, autoincrement=False),
    Column("time", UtcDateTime, nullable=False),
    *(Column(name, String) for name in (*SEARCHABLE, "key")),
    Column("line", Text, nullable=False),
)
# One row, locked by every append. Locking the latest event instead would let the chain fork.
head = Table(
    "audit_head",
    metadata,
    Column("seq", BigInteger, nullable=False),
    Column("hash", String, nullable=False),
)

_LOCK_HEAD = select(head).with_for_update()


class Head(NamedTuple):
    seq: int
    hash: str


class Line(NamedTuple):
    seq: int
    text: str


async def migrate(database: Database) -> None:
    await database.migrate("audit", Path(__file__).with_name("migrations"))


class Trail:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def append(self, batch: Sequence[JsonObject]) -> None:
        try:
            async with self._database.write() as connection:
                seq, digest = Head(*(await connection.execute(_LOCK_HEAD)).one())
                time, rows = self._clock(), []
                for event in batch:
                    seq += 1
                    line, digest = chain.seal(event, seq, time, digest)
                    indexed = {name: event.get(name) for name in (*SEARCHABLE, "key")}
                    rows.append({"seq": seq, "time": time, "line": line, **indexed})
                await connection.execute(insert(events), rows)
                await connection.execute(update(head), {"seq": seq, "hash": digest})
        except IntegrityError as error:
            if not await self._holds_key([event["key"] for event in batch if event.get("key")]):
                raise
            raise ConflictError("That event is on the trail already.", code=KEY_TAKEN) from error

    async def head(self) -> Head:
        async with self._database.read() as connection:
            return Head(*(await connection.execute(select(head))).one())

    async def search(self, query: EventQuery) -> list[Line]:
        """One more than the limit where there is more."""
        wanted = query.model_dump(include=set(SEARCHABLE), exclude_none=True)
        conditions = [events.c[name] == value for name, value in wanted.items()]
        if query.since:
            conditions.append(events.c.time >= query.since)
        if query.until:
            conditions.append(events.c.time < query.until)
        return await self._lines(query.after, query.limit + 1, conditions)

    async def export(self, query: ExportQuery) -> list[Line]:
        return await self._lines(query.after, query.limit, [events.c.seq <= query.through])

    async def _lines(
        self, after: int | None, limit: int, conditions: Sequence[ColumnElement[bool]]
    ) -> list[Line]:
        statement = (
            select(events.c.seq, events.c.line)
            .where(events.c.seq > (after or 0), *conditions)
            .order_by(events.c.seq)
            .limit(limit)
        )
        async with self._database.read() as connection:
            return [Line(*row) for row in await connection.execute(statement)]

    async def _holds_key(self, keys: Sequence[object]) -> bool:
        async with self._database.read() as connection:
            found = await connection.scalar(select(events.c.seq).where(events.c.key.in_(keys)))
        return found is not None
