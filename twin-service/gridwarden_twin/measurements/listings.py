"""What each source said about a series as a whole: its period, and the parts of a sum."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from gridwarden_twin.measurements import tables
from gridwarden_twin.measurements.deliveries import Delivery
from gridwarden_twin.measurements.samples import Integers, Mask, Samples

_OVERLAPPING = (
    select(tables.series.c.id, *tables.sources.c["name", "kind", "time"], tables.listings)
    .join_from(tables.listings, tables.sources, tables.sources.c.id == tables.listings.c.source_id)
    .outerjoin(tables.series, tables.series.c.name == tables.listings.c.series)
    .where(
        tables.listings.c.series.in_(bindparam("names")),
        tables.listings.c.end_s > bindparam("start_s"),
        tables.listings.c.start_s < bindparam("end_s"),
    )
)


@dataclass(frozen=True)
class Listing:
    source_id: int
    series: str
    start_s: int
    end_s: int
    reported: bool
    parts: Sequence[str] = ()
    partial: bool = False

    def implies(self, other: "Listing") -> bool:
        """Whether another listing of the same series says nothing new."""
        return (
            self.start_s <= other.start_s
            and self.end_s >= other.end_s
            and (self.reported, self.partial) == (other.reported, other.partial)
            and set(self.parts) == set(other.parts)
        )


class Origin(NamedTuple):
    name: str
    stored_at: datetime


class Listed(NamedTuple):
    by_series: defaultdict[str, list[Listing]]
    series_ids: dict[str, int]
    origins: dict[int, Origin]
    sample_data: bool


def by_series(listings: Iterable[Listing]) -> defaultdict[str, list[Listing]]:
    grouped = defaultdict(list)
    for listing in listings:
        grouped[listing.series].append(listing)
    return grouped


def listed_by(delivery: Delivery, source_id: int) -> list[Listing]:
    start_s, end_s = delivery.period_s
    return [
        *(
            Listing(source_id, each.name, start_s, end_s, True, each.parts, each.partial)
            for each in delivery.series
        ),
        *(Listing(source_id, name, start_s, end_s, False) for name in delivery.unreported),
    ]


async def fetch(
    connection: AsyncConnection, names: Collection[str], start_s: int, end_s: int
) -> Listed:
    """The listings that share time with the window, and what they refer to."""
    wanted = {"names": list(names), "start_s": start_s, "end_s": end_s}
    found = (await connection.execute(_OVERLAPPING, wanted)).all()
    return Listed(
        by_series(Listing(*row[4:]) for row in found),
        series_ids={row.series: row.id for row in found if row.id},
        origins={row.source_id: Origin(row.name, row.time) for row in found},
        sample_data=any(row.kind == "sample" for row in found),
    )


def unreported(listings: Sequence[Listing], starts_s: Integers, ends_s: Integers) -> Mask:
    """The intervals that sources list as unreported throughout.

    Where another source does report the series, an absent value is a gap, whichever came first.
    """
    if all(listing.reported for listing in listings):
        return np.zeros(len(starts_s), np.bool_)
    silent = _union([listing for listing in listings if not listing.reported])
    reported = _union([listing for listing in listings if listing.reported])
    return ~np.isnan(silent.means(starts_s, ends_s)) & ~reported.overlaps(starts_s, ends_s)


def _union(listings: Sequence[Listing]) -> Samples:
    periods = np.array(sorted((each.start_s, each.end_s) for each in listings), np.int64)
    starts_s, ends_s = periods.reshape(-1, 2).T
    ends_s = np.maximum.accumulate(ends_s)
    starts_s[1:] = np.maximum(starts_s[1:], ends_s[:-1])
    return Samples.of(starts_s, ends_s - starts_s, np.zeros(len(starts_s)))
