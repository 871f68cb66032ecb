"""What the store is given to write."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

import numpy as np

from gridwarden_contracts import times
from gridwarden_contracts.series import describe
from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.measurements.samples import MAX_SAMPLE_S, Samples, seconds

_EARLIEST_S = seconds(datetime(times.FIRST_YEAR - 1, 12, 31, tzinfo=UTC))
_LATEST_S = seconds(datetime(times.LAST_YEAR + 1, 1, 2, tzinfo=UTC))
# Far beyond any measurement, and small enough that no sum or square of values overflows.
MAX_MAGNITUDE = 1e100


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
    parts: tuple[str, ...] = ()  # where the series is a sum: the parts that were added up
    partial: bool = False  # whether the source is silent about the sum's other parts

    def __post_init__(self) -> None:
        if describe(self.name) is None:
            raise InvalidInputError(
                f"No series can be named {self.name!r}. docs/measurements.md lists the names.",
                code="unknown_series",
            )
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

    @property
    def period_s(self) -> tuple[int, int]:
        if self.period:
            return seconds(self.period[0]), seconds(self.period[1])
        return (
            min(int(measured.samples.starts_s[0]) for measured in self.series),
            max(int(measured.samples.ends_s[-1]) for measured in self.series),
        )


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
