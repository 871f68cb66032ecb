import pytest

from gridwarden_twin.forecasts import repository
from gridwarden_twin.forecasts.load.model import train_load_model
from gridwarden_twin.forecasts.security.model import Labelling, train_security_model
from gridwarden_twin.forecasts.windows import TrainingWindow
from tests.twin.forecasts.stores import LAST_TRAINING_DAY, between, fill, opened


@pytest.fixture(scope="session")
async def models(tmp_path_factory):
    async with opened(f"sqlite:///{tmp_path_factory.mktemp('models')}/twin.db") as resources:
        await fill(resources, between("2025-01-01", "2025-10-01"))
        window = TrainingWindow(last_day=LAST_TRAINING_DAY)
        return {
            "load": await train_load_model(resources, window),
            "security": await train_security_model(resources, window, Labelling(max_hours=700)),
        }


@pytest.fixture
async def empty(database_url):
    async with opened(database_url) as resources:
        yield resources


@pytest.fixture
async def trained(tmp_path, models):
    """Both models and no measurements. What is stored is tested on both databases elsewhere."""
    async with opened(f"sqlite:///{tmp_path}/twin.db") as resources:
        for model in models.values():
            await repository.save(resources, model)
        yield resources
