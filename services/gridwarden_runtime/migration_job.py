"""`--migrate`: the tables' owner updates them, and grants the service's role what it needs."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from gridwarden_runtime.database import Database
from gridwarden_runtime.errors import InvalidInputError, UnavailableError
from gridwarden_runtime.settings import StoreSettings, load

READ = "SELECT"
APPEND = "SELECT, INSERT"
AMEND = "SELECT, UPDATE"
APPEND_AND_AMEND = "SELECT, INSERT, UPDATE"
WRITE = "SELECT, INSERT, UPDATE, DELETE"

# A service's tables, views and sequences are those whose names start with its own.
_RELATIONS = text(
    "SELECT relname, relkind::text FROM pg_class WHERE relkind IN ('r', 'p', 'v', 'S') "
    "AND pg_table_is_visible(oid) AND starts_with(relname, :prefix)"
)
_ACTS_AS_OWNER = text(
    "SELECT pg_has_role(oid, current_user, 'MEMBER') FROM pg_roles WHERE rolname = :role"
)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class MigrationJob:
    upgrade: Callable[[Database], Awaitable[None]]
    # On each of the service's tables, but for the exceptions, which go by table name.
    rights: str
    exceptions: Mapping[str, str]

    def __call__(self, service: str, role: str | None) -> None:
        try:
            asyncio.run(self.run(load(StoreSettings).url_for(service), service, role))
        except UnavailableError as error:
            raise UnavailableError(f"{error.detail} ({error.__cause__!r})") from error
        logger.info("The %s tables are up to date.", service)

    async def run(self, url: str, service: str, role: str | None) -> None:
        database = Database(url)
        if role is not None and not database.is_postgres:
            raise InvalidInputError("--grant-to needs PostgreSQL: set GRIDWARDEN_DATABASE_URL.")
        try:
            await self.upgrade(database)
            if role is not None:
                # One transaction, so that a running replica never sees its rights missing.
                async with database.write() as connection:
                    await database.lock(connection, f"migrate {service}")
                    await self._grant(connection, service, role)
        finally:
            await database.close()

    async def _grant(self, connection: AsyncConnection, service: str, role: str) -> None:
        acts_as_owner = await connection.scalar(_ACTS_AS_OWNER, {"role": role})
        if acts_as_owner is None:
            raise InvalidInputError(f"The database has no role {role!r}.")
        if acts_as_owner:
            raise InvalidInputError(
                f"The role {role!r} can act as the tables' owner, so no grant would limit it."
            )
        quote = connection.dialect.identifier_preparer.quote_identifier
        rights = {**self.exceptions, f"{service}_schema_version": READ}
        for name, kind in await connection.execute(_RELATIONS, {"prefix": f"{service}_"}):
            granted = {"S": "USAGE", "v": READ}.get(kind) or rights.get(name, self.rights)
            await connection.exec_driver_sql(f"REVOKE ALL ON {quote(name)} FROM {quote(role)}")
            await connection.exec_driver_sql(f"GRANT {granted} ON {quote(name)} TO {quote(role)}")
