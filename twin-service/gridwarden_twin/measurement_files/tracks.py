"""What every reader hands on: stretches of samples, not yet ordered, merged or summed."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.measurement_files.contents import (
    FileKind,
    Integers,
    Mask,
    Skipped,
    Values,
    as_datetime,
)


class Target(NamedTuple):
    series: str
    part: str = ""  # of a series that is a sum
    zones: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Track:
    target: Target
    starts_s: Integers  # UTC, counted from 1970
    lengths_s: Integers
    values: Values  # in the series' own unit, NaN at a gap
    row_numbers: Integers  # 0 where the format has no rows

    @property
    def ends_s(self) -> Integers:
        return self.starts_s + self.lengths_s

    def take(self, which: Integers | Mask) -> "Track":
        return Track(
            self.target,
            self.starts_s[which],
            self.lengths_s[which],
            self.values[which],
            self.row_numbers[which],
        )

    def fault(self, index: int | np.integer, problem: str) -> InvalidInputError:
        row = f"row {self.row_numbers[index]}: " if self.row_numbers[index] else ""
        time = f"{as_datetime(self.starts_s[index]):%Y-%m-%d %H:%M} UTC"
        return InvalidInputError(f"{row}{self.target.series} at {time} {problem}")


@dataclass(frozen=True, eq=False)
class Reading:
    kind: FileKind
    tracks: list[Track] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def unnumbered(target: Target, starts_s: Integers, lengths_s: Integers, values: Values) -> Track:
    return Track(target, starts_s, lengths_s, values, np.zeros_like(starts_s))


def joined(tracks: list[Track]) -> Track:
    """All of their samples, by start."""
    track = replace(
        tracks[0],
        starts_s=np.concatenate([track.starts_s for track in tracks]),
        lengths_s=np.concatenate([track.lengths_s for track in tracks]),
        values=np.concatenate([track.values for track in tracks]),
        row_numbers=np.concatenate([track.row_numbers for track in tracks]),
    )
    return track.take(np.argsort(track.starts_s, kind="stable"))
