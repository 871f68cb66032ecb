"""local.json: how a running local installation tells commands and programs where it is."""

from pathlib import Path

from pydantic import Field

from gridwarden_contracts.base import Frozen
from gridwarden_runtime import secret_files
from gridwarden_runtime.errors import UnavailableError


class RunningService(Frozen):
    url: str
    pid: int


class Installation(Frozen):
    url: str
    tokens: dict[str, str]
    services: dict[str, RunningService]
    # What the options of `up` set, and the files that its environment names.
    settings: dict[str, str] = Field(default_factory=dict)


def path(data_dir: Path) -> Path:
    return data_dir / "local.json"


def write(data_dir: Path, installation: Installation) -> None:
    secret_files.replace(path(data_dir), installation.model_dump_json(indent=2).encode())


def read(data_dir: Path) -> Installation:
    try:
        return Installation.model_validate_json(path(data_dir).read_bytes())
    except FileNotFoundError:
        raise UnavailableError(
            f"Gridwarden is not running on {data_dir}. "
            f"Start it with: gridwarden up --data-dir {data_dir}"
        ) from None
