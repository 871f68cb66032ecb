import pytest

from tests.twin.feeds.replay import Feeds, serve
from tests.twin.measurements.conftest import database, database_url, shared_database, store  # noqa: F401


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with serve() as replay:
        yield replay


@pytest.fixture
def feeds(server, database):  # noqa: F811
    return Feeds(server, database)
