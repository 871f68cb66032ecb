import pytest

from tests.deploy import surroundings
from tests.deploy.programs import new_checkout


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    return surroundings.Authority(tmp_path_factory.mktemp("authority"))


@pytest.fixture(scope="session")
def provider(tmp_path_factory, authority):
    with surroundings.identity_provider(tmp_path_factory.mktemp("provider"), authority) as provider:
        yield provider


@pytest.fixture
def checkout(tmp_path):
    return new_checkout(tmp_path)
