"""What the store is given to write."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

import numpy as np

from gridwarden_contracts import times
from gridwarden_contracts.series import SeriesKind, describe
from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.measurements.samples import MAX_SAMPLE_S, Samples, seconds

_EARLIEST_S = seconds(datetime(times.FIRST_YEAR - 1, 12, 31, tzinfo=UTC))
_LATEST_S = seconds(datetime(times.LAST_YEAR + 1, 1, 2, tzinfo=UTC))
# Far beyond any measurement, and small enough that no sum or square of values overflows.
MAX_MAGNITUDE = 1e100


def kind_of(name: str) -> SeriesKind:
    if (kind := describe(name)) is None:
        raise InvalidInputError(
            f"No series can be named {name!r}. docs/measurements.md lists the names.",
            code="unknown_series",
        )
    return kind


@dataclass(frozen=True)
class Source:
    kind: Literal["file", "feed", "push", "sample"]
    name: str
    sha256: str | None = None


@dataclass(frozen=True)
class Measured:
    """At least one sample of one series, in the series' own unit."""

    name: str
    samples: Samples
    gaps: int = 0  # intervals that the source lists without a value
    parts: tuple[str, ...] = ()  # where the series is a sum: the parts that were added up
    partial: bool = False  # whether the source is silent about the sum's other parts

    def __post_init__(self) -> None:
        kind_of(self.name)
        if fault := _fault(self.samples):
            raise InvalidInputError(f"{self.name}: {fault}.")


@dataclass(frozen=True)
class Delivery:
    """One file, feed reply or push."""

    source: Source
    series: tuple[Measured, ...]
    # Series that the source lists without a single value.
    unreported: tuple[str, ...] = ()
    # The period that the source lists, where its rows go beyond its samples.
    period: tuple[datetime, datetime] | None = None
    # What was skipped, and why.
    notes: tuple[str, ...] = ()

    @property
    def period_s(self) -> tuple[int, int]:
        edges = [seconds(edge) for edge in self.period or ()]
        for measured in self.series:
            edges += [int(measured.samples.starts_s[0]), int(measured.samples.ends_s[-1])]
        return min(edges), max(edges)


def merged(deliveries: Sequence[Delivery], first_source_id: int = 0) -> dict[str, Samples]:
    """Each series' samples, marked with their delivery. Where two overlap, the later one holds."""
    pieces: dict[str, list[Samples]] = {}
    for source_id, delivery in enumerate(deliveries, first_source_id):
        for measured in delivery.series:
            pieces.setdefault(measured.name, []).append(measured.samples.from_source(source_id))
    return {name: Samples.layered(pieces[name]) for name in sorted(pieces)}


def _fault(samples: Samples) -> str | None:
    if not samples:
        return "there is no sample"
    if not np.all(np.abs(samples.values) <= MAX_MAGNITUDE):
        return "a value is too large to be a measurement"
    if samples.lengths_s.min() <= 0 or samples.lengths_s.max() > MAX_SAMPLE_S:
        return "a sample must last between a second and a day"
    if np.any(samples.starts_s[1:] < samples.ends_s[:-1]):
        return "two samples overlap"
    if samples.starts_s[0] < _EARLIEST_S or samples.ends_s[-1] > _LATEST_S:
        return f"a sample is outside the years {times.FIRST_YEAR} to {times.LAST_YEAR}"
    return None
