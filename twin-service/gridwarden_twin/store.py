"""Opens the twin's tables."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import MetaData

from gridwarden_runtime.database import Database
from gridwarden_twin.settings import TwinSettings

metadata = MetaData()


async def migrate(database: Database) -> None:
    await database.migrate("twin", Path(__file__).with_name("migrations"))


@asynccontextmanager
async def open_store(settings: TwinSettings) -> AsyncIterator[Database]:
    """For commands, which work whether or not the service runs."""
    database = Database(settings.url_for("twin"))
    try:
        await migrate(database)
        yield database
    finally:
        await database.close()
