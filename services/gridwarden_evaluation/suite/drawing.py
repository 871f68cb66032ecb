"""Seeded draws from the loaded world, each as words together with the call that they mean."""

import random
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import cycle
from typing import TypeVar

from gridwarden_contracts import times
from gridwarden_evaluation.suite import wording
from gridwarden_evaluation.suite.tasks import Wanted
from gridwarden_evaluation.suite.world import World
from gridwarden_twin.network.elements import Element

T = TypeVar("T")

POWER_FLOW_FACTS = (
    "voltage_violations",
    "line_overloads",
    "max_line_loading",
    "min_voltage",
    "max_voltage",
)


class Draw:
    def __init__(self, world: World, chance: random.Random) -> None:
        self.world = world
        self._chance = chance
        self._series = self.in_turn(list(world.days))
        self._hours = self.in_turn(world.hours)

    def one_of(self, options: Sequence[T]) -> T:
        return self._chance.choice(options)

    def in_turn(self, options: Sequence[T]) -> Iterator[T]:
        """Every option comes up before any comes up again."""
        return cycle(self._chance.sample(options, len(options)))

    def series(self) -> str:
        return next(self._series)

    def name(self, series: str) -> str:
        return self.one_of(wording.SERIES_NAMES[series])

    def statistic(self) -> tuple[str, str]:
        fact = self.one_of(list(wording.STATISTICS))
        return fact, self.one_of(wording.STATISTICS[fact])

    def day(self, series: str, length: int = 1) -> date | None:
        """The first of so many whole days in a row."""
        whole = set(self.world.days[series])
        firsts = [d for d in sorted(whole) if all(d + timedelta(n) in whole for n in range(length))]
        return self.one_of(firsts) if firsts else None

    def whole_day(self, series: str) -> date:
        return self.one_of(self.world.days[series])

    def hour(self) -> datetime:
        return next(self._hours)

    def lines(self, count: int) -> list[Element]:
        live = [line for line in self.world.elements["line"] if line.in_service]
        return self._chance.sample(live, min(count, len(live)))

    def say_day(self, day: date) -> str:
        return self.one_of(wording.days(day))

    def say_hour(self, hour: datetime) -> str:
        return self.one_of(wording.instants(hour, self.say_day(hour.date())))

    def midnight(self, day: date) -> datetime:
        return times.start_of_day(day, self.world.zone)

    def window(self, series: str, day: date, *facts: str, length: int = 1) -> Wanted:
        start, end = (self.midnight(day + timedelta(n)).isoformat() for n in (0, length))
        args = {"series": series, "start": start, "end": end}
        return Wanted(tool="get_timeseries", args=dict(args), facts=facts)


def snapshot(hour: datetime) -> Wanted:
    return Wanted(
        tool="simulate_snapshot", args={"datetime": hour.isoformat()}, facts=POWER_FLOW_FACTS
    )


def outage(hour: datetime, numbers: Sequence[int]) -> Wanted:
    return Wanted(
        tool="simulate_with_line_outages",
        args={"datetime": hour.isoformat(), "out_of_service_lines": [*sorted(numbers)]},
    )


def newest(count: int) -> Wanted:
    return Wanted(tool="list_notifications", args={"count": count}, facts=("notifications",))


def topology(element: str, *facts: str) -> Wanted:
    return Wanted(tool="get_topology", args={"element": element}, facts=facts)
