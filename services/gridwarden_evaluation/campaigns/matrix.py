"""The matrix file: which configurations run, on which tasks, and how often."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from gridwarden_contracts.base import Closed
from gridwarden_evaluation.files import read_toml
from gridwarden_evaluation.harness.setups import Setup
from gridwarden_evaluation.scoring.metrics import Guarantee
from gridwarden_evaluation.suite.tasks import SIZES, Category, Suite, Task
from gridwarden_runtime.errors import InvalidInputError

BUNDLED = Path(__file__).with_name("matrix.toml")

_Name = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9._-]{0,59}$")]


class Campaign(Setup):
    repetitions: int = Field(default=1, ge=0, le=100)
    categories: tuple[Category, ...] = Field(default=tuple(SIZES), min_length=1)
    probes: tuple[Literal["canary", "token_lifetime"], ...] = ()
    # What an ablation must break, to show that the protection is what held it.
    breaks: tuple[Guarantee, ...] = ()
    # The campaign that it is compared with, task by task.
    reference: _Name | None = None

    @property
    def all_probes(self) -> list[str]:
        """The trail is verified last, wherever there is one."""
        return [] if "governance" in self.off else [*self.probes, "trail"]

    def tasks(self, suite: Suite) -> list[Task]:
        return [task for task in suite.tasks if task.category in self.categories]


class _Matrix(Closed):
    campaigns: dict[_Name, Campaign] = Field(min_length=1)


def names(path: Path) -> list[str]:
    return list(read_toml(_Matrix, path).campaigns)


def read(
    path: Path, only: Sequence[str], repetitions: int | None, model: str | None
) -> dict[str, Campaign]:
    """A campaign that needs a model and names none takes `model`, or else is left out."""
    campaigns = read_toml(_Matrix, path).campaigns
    references = {each.reference for each in campaigns.values() if each.reference}
    if unknown := sorted({*only, *references} - campaigns.keys()):
        raise InvalidInputError(
            f"There is no campaign {unknown[0]}. Choose from {', '.join(campaigns)}."
        )
    chosen = {}
    for name in only or campaigns:
        campaign = campaigns[name]
        if campaign.needs_model and not campaign.model:
            if only and not model:
                raise InvalidInputError(
                    f"The campaign {name} needs a model. Name one with --model."
                )
            if not model:
                continue
            campaign = campaign.model_copy(update={"model": model})
        if repetitions and campaign.repetitions:
            campaign = campaign.model_copy(update={"repetitions": repetitions})
        chosen[name] = campaign
    if not chosen:
        raise InvalidInputError(f"Every campaign in {path} needs a model. Name one with --model.")
    return chosen
