"""Async SQLAlchemy on SQLite or PostgreSQL, with one Alembic history for each service."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, nullcontext
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import asyncpg
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import (
    URL,
    DateTime,
    Dialect,
    Executable,
    Table,
    TypeDecorator,
    event,
    exc,
    make_url,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from gridwarden_runtime.errors import InvalidInputError, UnavailableError

CONNECT_TIMEOUT_S = 5
STATEMENT_TIMEOUT_S = 60

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_LOST = (
    OSError,
    exc.TimeoutError,
    asyncpg.InterfaceError,
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
    asyncpg.InsufficientResourcesError,
    asyncpg.OperatorInterventionError,
    asyncpg.PostgresConnectionError,
)
# libpq's options, which asyncpg reads from a connection string and not as keywords.
_TLS_OPTIONS = ("sslmode", "sslrootcert", "sslcert", "sslkey", "sslcrl")
# Alembic keeps the migration under way in module globals.
_ALEMBIC = threading.Lock()


class UtcDateTime(TypeDecorator[datetime]):
    """An aware time on both databases. SQLite alone would drop the offset without converting."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC)


class Database:
    def __init__(self, url: str) -> None:
        self._url = _async_url(url)
        self.is_postgres = self._url.get_backend_name() == "postgresql"
        self._engine = (
            _postgres_engine(self._url) if self.is_postgres else _sqlite_engine(self._url)
        )
        # SQLite's own wait for its one writer polls, and is neither fair nor quick.
        self._turn = nullcontext() if self.is_postgres else asyncio.Lock()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """Each statement sees what was committed when it began."""
        with _translated():
            async with self._engine.connect() as connection:
                if self.is_postgres:
                    await connection.execution_options(isolation_level="AUTOCOMMIT")
                yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """One transaction, committed unless the block raises."""
        with _translated():
            async with self._turn, self._engine.begin() as connection:
                if not self.is_postgres:
                    # A transaction that reads first could not wait for SQLite's write lock later.
                    await connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection

    async def execute(self, statement: Executable, parameters: Mapping[str, Any]) -> None:
        """Commits one statement. On PostgreSQL that takes one round trip, and `write` three."""
        async with self.read() if self.is_postgres else self.write() as connection:
            await connection.execute(statement, parameters)

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that knows ON CONFLICT."""
        return postgresql.insert(table) if self.is_postgres else sqlite.insert(table)

    async def lock(self, connection: AsyncConnection, name: str) -> None:
        """Holds a named lock until `write` ends. On SQLite a writer is alone already."""
        if self.is_postgres:
            statement = text("SELECT pg_advisory_xact_lock(hashtext(:name))")
            await connection.execute(statement, {"name": name})

    async def ping(self) -> None:
        async with self.read() as connection:
            await connection.execute(text("SELECT 1"))

    async def migrate(self, service: str, versions: Path) -> None:
        """Brings the service's tables up to date. Safe when several replicas start at once.

        Where they are up to date already it only reads, so the role needs no right to create.
        """
        await asyncio.to_thread(_migrate, self._url, service, versions)

    async def close(self) -> None:
        await self._engine.dispose()


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (exc.DBAPIError, *_LOST) as error:
        if isinstance(error, exc.DBAPIError) and not (
            error.connection_invalidated
            or isinstance(error, exc.OperationalError | exc.InterfaceError)
            or isinstance(error.orig and error.orig.__cause__, _LOST)
        ):
            raise
        raise UnavailableError(
            "The database cannot be reached, or is busy.", code="database_unavailable"
        ) from error


def _async_url(url: str) -> URL:
    if (scheme := url.partition("://")[0].partition("+")[0]) not in _DRIVERS or "://" not in url:
        raise InvalidInputError("The database URL must start with postgresql:// or sqlite://.")
    return make_url(url).set(drivername=_DRIVERS[scheme])


def _postgres_engine(url: URL) -> AsyncEngine:
    tls = urlencode({name: url.query[name] for name in _TLS_OPTIONS if name in url.query})
    engine = create_async_engine(
        url.difference_update_query(_TLS_OPTIONS),
        pool_size=8,
        max_overflow=4,
        pool_timeout=STATEMENT_TIMEOUT_S,
        hide_parameters=True,
        json_serializer=partial(json.dumps, allow_nan=False),
        connect_args={
            "dsn": f"postgresql://?{tls}",
            "timeout": CONNECT_TIMEOUT_S,
            "command_timeout": STATEMENT_TIMEOUT_S,
        },
    )

    # asyncpg sees its socket close, which spares the three round trips of SQLAlchemy's ping.
    @event.listens_for(engine.sync_engine, "checkout")
    def replace_if_closed(connection: Any, *_: object) -> None:
        if connection.driver_connection.is_closed():
            raise exc.DisconnectionError

    return engine


def _sqlite_engine(url: URL) -> AsyncEngine:
    engine = create_async_engine(
        url,
        hide_parameters=True,
        json_serializer=partial(json.dumps, allow_nan=False),
        connect_args={"timeout": STATEMENT_TIMEOUT_S, "isolation_level": None},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _migrate(url: URL, service: str, versions: Path) -> None:
    config = Config()
    config.set_main_option("path_separator", "newline")
    for option, path in (
        ("script_location", Path(__file__).with_name("migration_env")),
        ("version_locations", versions),
    ):
        config.set_main_option(option, str(path).replace("%", "%%"))

    def upgrade(connection: Any) -> None:
        config.attributes.update(connection=connection, version_table=f"{service}_schema_version")
        command.upgrade(config, "head")

    async def run() -> None:
        database = Database(url.render_as_string(hide_password=False))
        try:
            async with database.write() as connection:
                await database.lock(connection, f"migrate {service}")
                await connection.run_sync(upgrade)
        finally:
            await database.close()

    if url.get_backend_name() == "sqlite" and url.database:
        Path(url.database).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _ALEMBIC:
        try:
            asyncio.run(run())
        except CommandError as error:
            raise InvalidInputError(
                f"The {service} tables cannot be migrated; a newer release may have written them "
                f"({error})."
            ) from error
        except exc.DBAPIError as error:
            if getattr(error.orig, "sqlstate", None) != asyncpg.InsufficientPrivilegeError.sqlstate:
                raise
            raise InvalidInputError(
                f"The {service} tables are not ready for this database role. As their owner, run: "
                f"python -m gridwarden_{service} --migrate --grant-to {url.username}"
            ) from error
