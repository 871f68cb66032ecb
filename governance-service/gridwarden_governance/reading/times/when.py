"""The time of one request, before it is placed on the time line."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from gridwarden_contracts import times
from gridwarden_governance.reading.times.clock import Clock
from gridwarden_governance.reading.times.dates import Days


@dataclass(frozen=True)
class When:
    days: Days | None = None
    start: Clock | None = None
    end: Clock | None = None
    # A name from the vocabulary or minutes east of UTC. None is the control room's.
    zone: str | int | None = None
    # Which of two equal clock times is meant, on the night that the clocks go back.
    occurrence: str | None = None
    now: bool = False
    # Applied last, so that "an hour later" is right across a clock change.
    shift: timedelta = timedelta()
    # Exact ends, where the words or an earlier call gave instants and not a clock.
    span: tuple[datetime, datetime] | None = None
    # Why the days that were written cannot be used.
    invalid: str = ""

    @classmethod
    def at(cls, instant: datetime, zone: ZoneInfo) -> "When":
        wall = times.local(instant, zone)
        both = times.occurrences(wall.replace(tzinfo=None), zone)
        occurrence = ("first", "second")[both.index(wall)] if len(both) == 2 else None
        clock = Clock(wall.hour, wall.minute, wall.second)
        return cls(Days(wall.date(), wall.date()), clock, occurrence=occurrence)

    @classmethod
    def over(cls, start: datetime, end: datetime, zone: ZoneInfo) -> "When":
        opening, closing = cls.at(start, zone), cls.at(end, zone)
        days = Days(
            times.local(start, zone).date(), times.local(end - timedelta(seconds=1), zone).date()
        )
        if opening.start == closing.start == Clock(0):
            return cls(days)
        if end - start == timedelta(minutes=1 if start.minute else 60):
            return opening
        last = Clock(24) if closing.start == Clock(0) else closing.start
        return cls(days, opening.start, last, span=(start, end))
