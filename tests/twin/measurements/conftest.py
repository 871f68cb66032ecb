import pytest

from gridwarden_runtime.database import Database
from gridwarden_twin.measurements import MeasurementStore
from gridwarden_twin.store import metadata, migrate


@pytest.fixture(scope="session")
async def shared_database(new_database):
    """One for all tests, since making and dropping a database takes longer than most of them."""
    url = await new_database()
    database = Database(url)
    await migrate(database)
    yield url, database
    await database.close()


@pytest.fixture
def database_url(shared_database, database):
    return shared_database[0]


@pytest.fixture
async def database(shared_database):
    _, database = shared_database
    async with database.write() as connection:
        for table in reversed(metadata.sorted_tables):
            await connection.execute(table.delete())
    return database


@pytest.fixture
def store(database):
    return MeasurementStore(database)
