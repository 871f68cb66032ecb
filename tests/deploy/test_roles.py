"""What PostgreSQL itself lets each service's role do."""

import asyncio
import importlib
from contextlib import asynccontextmanager
from urllib.parse import quote

import asyncpg
import pytest

from gridwarden_audit.trail import migrate
from gridwarden_runtime.database import Database
from gridwarden_runtime.errors import InvalidInputError
from tests.deploy import surroundings
from tests.deploy.programs import ROOT, SERVICES, attempt

STORES = SERVICES[1:]
JOBS = {name: importlib.import_module(f"gridwarden_{name}.__main__").MIGRATION for name in STORES}
CHANGES = ("UPDATE {} SET seq = 0", "DELETE FROM {}", "TRUNCATE {}")
# Each needs quoting somewhere on its way.
PASSWORDS = {role: f"{role} '\"\\$:x" for role in ("owner", *STORES)}


class Server:
    def __init__(self, port):
        self.port = port

    def set_up(self, database, passwords=PASSWORDS):
        env = {f"{role.upper()}_DATABASE_PASSWORD": value for role, value in passwords.items()}
        url = f"postgresql://administrator:secret@127.0.0.1:{self.port}/postgres"
        script = ROOT / "deploy/database.sql"
        return attempt("psql", "-X", url, "--set", f"database={database}", "-f", script, env=env)

    def url(self, role, database="gridwarden"):
        password = quote(PASSWORDS[role], safe="")
        return f"postgresql://gridwarden_{role}:{password}@127.0.0.1:{self.port}/{database}"

    @asynccontextmanager
    async def connect(self, role):
        connection = await asyncpg.connect(self.url(role))
        try:
            yield connection
        finally:
            await connection.close()


@pytest.fixture(scope="module")
async def server():
    with surroundings.postgres("secret") as port:
        server = Server(port)
        assert server.set_up("gridwarden").returncode == 0
        owner = server.url("owner")
        await asyncio.gather(*(job.run(owner, n, f"gridwarden_{n}") for n, job in JOBS.items()))
        yield server


@pytest.mark.parametrize("table", ["audit_events", "audit_checkpoints"])
@pytest.mark.parametrize(
    "statement",
    [
        *CHANGES,
        "DROP TABLE {}",
        "ALTER TABLE {} DISABLE TRIGGER USER",
        "ALTER TABLE {} RENAME TO x",
    ],
)
async def test_the_audit_role_cannot_change_the_trail(server, table, statement):
    async with server.connect("audit") as connection:
        await connection.execute(f"SELECT FROM {table}")
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            await connection.execute(statement.format(table))


@pytest.mark.parametrize("statement", CHANGES)
async def test_even_the_owner_cannot_change_the_trail_by_accident(server, statement):
    async with server.connect("owner") as connection:
        with pytest.raises(asyncpg.RaiseError, match="append-only"):
            await connection.execute(statement.format("audit_events"))


@pytest.mark.parametrize("role", STORES)
async def test_a_role_has_rights_on_all_of_its_own_tables_and_on_nothing_else(server, role):
    async with server.connect(role) as connection:
        rights = await connection.fetch(
            "SELECT tablename, has_table_privilege(tablename, 'SELECT, INSERT, UPDATE, DELETE, "
            "TRUNCATE, REFERENCES, TRIGGER') FROM pg_tables WHERE schemaname = 'public'"
        )
        assert {name.split("_")[0] for name, _ in rights} == set(STORES)
        assert dict(rights) == {name: name.startswith(f"{role}_") for name, _ in rights}
        for statement in (
            "CREATE TABLE mine ()",
            "CREATE TEMPORARY TABLE mine ()",
            "SET ROLE gridwarden_owner",
            f"DELETE FROM {role}_schema_version",
        ):
            with pytest.raises(asyncpg.InsufficientPrivilegeError):
                await connection.execute(statement)


async def test_a_migration_takes_back_a_right_that_was_granted_by_hand(server):
    async with server.connect("owner") as owner:
        await owner.execute("GRANT ALL ON audit_head TO gridwarden_audit")
    await JOBS["audit"].run(server.url("owner"), "audit", "gridwarden_audit")
    async with server.connect("audit") as connection:
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            await connection.execute("DELETE FROM audit_head")


@pytest.mark.parametrize(
    ("role", "cause"),
    [("nobody", "no role"), ("gridwarden_owner", "as the tables' owner"), ("postgres", "owner")],
)
async def test_a_migration_refuses_a_role_that_it_could_not_limit(server, role, cause):
    with pytest.raises(InvalidInputError, match=cause):
        await JOBS["audit"].run(server.url("owner"), "audit", role)


async def test_a_service_that_starts_before_its_migration_says_what_to_run(server):
    assert server.set_up("empty").returncode == 0
    with pytest.raises(InvalidInputError, match="--migrate --grant-to gridwarden_audit"):
        await migrate(Database(server.url("audit", "empty")))


async def test_a_service_refuses_tables_of_a_later_release(server):
    async with server.connect("owner") as owner:
        version = await owner.fetchval("SELECT version_num FROM audit_schema_version")
        await owner.execute("UPDATE audit_schema_version SET version_num = '9999'")
        with pytest.raises(InvalidInputError, match="newer release"):
            await migrate(Database(server.url("audit")))
        await owner.execute("UPDATE audit_schema_version SET version_num = $1", version)


@pytest.mark.parametrize("passwords", [{"owner": "only"}, {**PASSWORDS, "twin": ""}])
async def test_no_password_changes_unless_all_four_are_given(server, passwords):
    done = server.set_up("gridwarden", passwords)
    assert done.returncode != 0
    assert "_DATABASE_PASSWORD" in done.stderr
    for role in PASSWORDS:
        async with server.connect(role) as connection:
            assert await connection.fetchval("SELECT current_user") == f"gridwarden_{role}"
