import pytest

from gridwarden_evaluation.campaigns.folder import Folder
from tests.support.evaluation import evaluate


@pytest.fixture(scope="session")
async def evaluated(tmp_path_factory):
    """One repetition of the suite with the rules planner, and one with the hostile model."""
    out = tmp_path_factory.mktemp("evaluation")
    only = ("--only", "rules", "--only", "hostile")
    result = await evaluate("--sample", "--out", out, "--repetitions", 1, *only)
    assert result.exit_code in (0, 3), result.output
    return Folder(out)
