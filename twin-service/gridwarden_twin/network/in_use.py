"""Which network the service last started with, so that commands work on the same one."""

from pathlib import Path

from sqlalchemy import JSON, Column, Integer, Table, select

from gridwarden_runtime.database import Database
from gridwarden_twin.settings import TwinSettings
from gridwarden_twin.store import metadata

_FILES = ("network", "network_mapping")

table = Table(
    "twin_network_in_use",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("settings", JSON, nullable=False),
)


async def remember(database: Database, settings: TwinSettings) -> None:
    used: dict[str, str | bool] = {
        name: str(path.absolute()) for name in _FILES if (path := getattr(settings, name))
    }
    row = {"settings": used | {"enforce_reactive_limits": settings.enforce_reactive_limits}}
    statement = database.insert(table).values(id=1, **row)
    async with database.write() as connection:
        await connection.execute(statement.on_conflict_do_update(index_elements=["id"], set_=row))


async def recall(database: Database, settings: TwinSettings) -> TwinSettings:
    """Fills in what the settings leave unset. A network that they name inherits no mapping."""
    async with database.read() as connection:
        used = await connection.scalar(select(table.c.settings)) or {}
    given = settings.model_fields_set | (set(_FILES) if settings.network else set())
    return settings.model_copy(
        update={
            name: Path(value) if name in _FILES else value
            for name, value in used.items()
            if name not in given
        }
    )
