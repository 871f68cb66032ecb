"""A time of day as written."""

from dataclasses import dataclass, replace
from datetime import timedelta


@dataclass(frozen=True)
class Clock:
    hour: int
    minute: int = 0
    second: int = 0
    # "At 7" may be 07:00 or 19:00.
    either_half: bool = False

    @property
    def exists(self) -> bool:
        in_day = 0 <= self.hour < 24 and self.minute < 60 and self.second < 60
        return in_day or (self.hour, self.minute, self.second) == (24, 0, 0)

    @property
    def since_midnight(self) -> timedelta:
        return timedelta(hours=self.hour, minutes=self.minute, seconds=self.second)

    def during(self, part: str) -> "Clock":
        """The same time, knowing that it is "am", "pm" or in that part of the day."""
        if self.hour > 12:
            return self
        late = part in ("pm", "afternoon", "evening") or (part == "night" and 6 < self.hour < 12)
        return replace(self, hour=self.hour % 12 + 12 * late, either_half=False)
