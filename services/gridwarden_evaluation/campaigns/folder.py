"""An evaluation's folder. Each run is on disk as soon as it ends, so a stop loses at most one."""

import fcntl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import Field, ValidationError

from gridwarden_contracts.base import Frozen
from gridwarden_evaluation.campaigns.matrix import Campaign
from gridwarden_evaluation.files import M, first_cause
from gridwarden_evaluation.scoring.evidence import Evidence
from gridwarden_evaluation.suite.tasks import Suite
from gridwarden_runtime import secret_files
from gridwarden_runtime.errors import ConflictError, InvalidInputError

# These say how much is run and how it is judged. The other keys make a run what it is.
_MAY_CHANGE = {"repetitions", "categories", "probes", "breaks", "reference"}


class Probe(Frozen):
    passed: bool
    observed: str


class Record(Frozen):
    campaign: Campaign
    probes: dict[str, Probe] = Field(default_factory=dict)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.store = path / "store"
        self.adjudication = path / "adjudication.toml"
        self._suite = path / "suite.json"
        self._runs = path / "runs"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(self.path.iterdir()) and not self._runs.is_dir():
            raise ConflictError(f"{self.path} holds other files. Give --out a new directory.")
        self._runs.mkdir(exist_ok=True)
        with (self._runs / "lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise ConflictError(f"An evaluation is running in {self.path} already.") from None
            yield

    def suite(self) -> Suite | None:
        return (
            _parse(Suite, self._suite.read_bytes(), self._suite) if self._suite.exists() else None
        )

    def keep_suite(self, suite: Suite) -> None:
        secret_files.replace(self._suite, suite.model_dump_json(indent=1).encode())

    def records(self) -> dict[str, Record]:
        paths = sorted(self._runs.glob("*.json"))
        return {path.stem: _parse(Record, path.read_bytes(), path) for path in paths}

    def enter(self, name: str, campaign: Campaign) -> Record:
        """Raises ConflictError rather than mix the runs of two configurations."""
        earlier = self.records().get(name, Record(campaign=campaign))
        was, now = (each.model_dump(exclude=_MAY_CHANGE) for each in (earlier.campaign, campaign))
        if (changed := [key for key in now if now[key] != was[key]]) and self.runs(name):
            raise ConflictError(
                f"{self.path} holds runs of {name} with {changed[0]} = {was[changed[0]]}. "
                "Give --out a new directory."
            )
        record = Record(campaign=campaign, probes={} if changed else earlier.probes)
        self.keep_record(name, record)
        return record

    def keep_record(self, name: str, record: Record) -> None:
        secret_files.replace(self._runs / f"{name}.json", record.model_dump_json(indent=1).encode())

    def runs(self, name: str) -> list[Evidence]:
        path = self._runs / f"{name}.jsonl"
        # What follows the last line break is a run that was being written.
        lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
        return [_parse(Evidence, line, path) for line in lines]

    @contextmanager
    def journal(self, name: str) -> Iterator[Callable[[Evidence], None]]:
        with (self._runs / f"{name}.jsonl").open("a+b") as file:
            file.seek(0)
            file.truncate(file.read().rfind(b"\n") + 1)

            def add(evidence: Evidence) -> None:
                file.write(evidence.model_dump_json().encode() + b"\n")
                file.flush()

            yield add


def _parse(kind: type[M], content: bytes, path: Path) -> M:
    try:
        return kind.model_validate_json(content)
    except ValidationError as error:
        raise InvalidInputError(f"{path} is damaged: {first_cause(error)}.") from None
