"""Ranges of whole UTC days, which is what feeds are asked for."""

import math
from collections.abc import Iterable
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

DAY = timedelta(days=1)


class Days(NamedTuple):
    first: date
    end: date  # the day after the last

    @property
    def last(self) -> date:
        return self.end - DAY

    def __str__(self) -> str:
        return f"{self.first} to {self.last}"

    def without(self, others: Iterable["Days"]) -> list["Days"]:
        left, position = [], self.first
        for other in sorted(other for other in others if other.first < other.end):
            left.append(Days(position, min(other.first, self.end)))
            position = max(position, other.end)
        left.append(Days(position, self.end))
        return [days for days in left if days.first < days.end]

    def chunks(self, most_days: int) -> list["Days"]:
        """Of equal length: a short remainder could lack a production type that is merely late."""
        length = (self.end - self.first).days
        count = math.ceil(length / most_days)
        edges = [self.first + length * index // count * DAY for index in range(count + 1)]
        return [Days(*pair) for pair in pairwise(edges)]
