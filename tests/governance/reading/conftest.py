import pytest

from gridwarden_governance.reading import Reader
from tests.governance.reading.grid import CATALOGUE, ZONE, converse


@pytest.fixture(scope="session")
def reader():
    return Reader(CATALOGUE, ZONE)


@pytest.fixture(scope="session")
def read(reader):
    return lambda *messages: converse(reader, *messages)


@pytest.fixture(scope="session")
def calls(read):
    """A sure reading as one line a call: its tool, then its arguments. Times lose their seconds."""

    def in_short(*messages):
        reading = read(*messages)
        assert reading.certainty == "sure", reading.objection
        lines = (" ".join(map(str, (step.tool, *step.args.values()))) for step in reading.steps)
        return [line.replace(":00+", "+") for line in lines]

    return in_short
