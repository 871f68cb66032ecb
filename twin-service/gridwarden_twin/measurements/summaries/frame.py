"""The window that a summary is about, and the measures that are stated in it."""

from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Self

import numpy as np

from gridwarden_contracts import times
from gridwarden_contracts.summaries import Measure
from gridwarden_twin.measurements.samples import instant, seconds
from gridwarden_twin.measurements.store import Extent

DECIMALS = 2
_LONG_UNITS = ((1440, "days"), (60, "hours"))


@dataclass(frozen=True)
class Frame:
    start_s: int
    end_s: int
    now_s: int
    zone: tzinfo
    bidding_zone: str

    def local(self, time_s: int | np.integer) -> datetime:
        return times.local(instant(time_s), self.zone)

    def spanning(self, extent: Extent) -> Self:
        return replace(self, start_s=seconds(extent.start), end_s=seconds(extent.end))

    @property
    def this_minute_s(self) -> int:
        return self.now_s - self.now_s % 60

    @cached_property
    def _bounds(self) -> tuple[datetime, datetime]:
        return self.local(self.start_s), self.local(self.end_s)

    def age_minutes(self, end_s: int) -> int:
        return max(self.now_s - end_s, 0) // 60

    def age(self, name: str, event: str, end_s: int) -> Measure:
        """Rounded down, in the largest unit of which there are at least five."""
        minutes = self.age_minutes(end_s)
        size, unit = next((each for each in _LONG_UNITS if minutes >= 5 * each[0]), (1, "minutes"))
        return self.at(name, f"Time since {event}", minutes // size, unit, self.this_minute_s)

    def over(self, name: str, label: str, value: float, unit: str = "samples") -> Measure:
        time, until = self._bounds
        return Measure(
            name=name, label=label, value=_shown(value), unit=unit, time=time, until=until
        )

    def at(
        self, name: str, label: str, value: float, unit: str, time_s: int | np.integer
    ) -> Measure:
        time = self.local(time_s)
        return Measure(name=name, label=label, value=_shown(value), unit=unit, time=time)


def _shown(value: float) -> float:
    # Adding zero turns a negative zero into a plain one.
    return value if isinstance(value, int) else round(float(value), DECIMALS) + 0.0
