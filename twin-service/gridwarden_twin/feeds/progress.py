"""The days of each stream that need not be fetched again."""

from sqlalchemy import Column, Date, String, Table, delete, insert, select

from gridwarden_runtime.database import Database
from gridwarden_twin.feeds.days import Days
from gridwarden_twin.store import metadata

# A range without a day records only that the stream is wanted from then on.
table = Table(
    "twin_feed_progress",
    metadata,
    Column("stream", String, primary_key=True),
    Column("first_day", Date, primary_key=True),
    Column("end_day", Date, nullable=False),
)


async def settled(database: Database, stream: str) -> list[Days]:
    statement = select(table.c.first_day, table.c.end_day).where(table.c.stream == stream)
    async with database.read() as connection:
        return sorted(Days(*row) for row in await connection.execute(statement))


async def settle(database: Database, stream: str, days: Days) -> None:
    """Joins the days with the ranges that they touch."""
    touching = delete(table).where(
        table.c.stream == stream, table.c.first_day <= days.end, table.c.end_day >= days.first
    )
    async with database.write() as connection:
        await database.lock(connection, "feed progress")
        removed = await connection.execute(touching.returning(table.c.first_day, table.c.end_day))
        edges = [*days, *(edge for row in removed for edge in row)]
        joined = {"stream": stream, "first_day": min(edges), "end_day": max(edges)}
        await connection.execute(insert(table), joined)
