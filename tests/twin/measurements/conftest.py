import pytest

from gridwarden_runtime.database import Database
from gridwarden_twin.measurements import MeasurementStore
from gridwarden_twin.store import migrate


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    await migrate(database)
    yield database
    await database.close()


@pytest.fixture
def store(database):
    return MeasurementStore(database)
