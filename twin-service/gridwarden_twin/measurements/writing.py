"""Writes deliveries. The caller holds the transaction and the store's lock."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime

import numpy as np
from sqlalchemy import func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from gridwarden_contracts.measurements import Change
from gridwarden_runtime.errors import ConflictError
from gridwarden_twin.measurements import listings, rows, tables
from gridwarden_twin.measurements.deliveries import Delivery, Measured, merged
from gridwarden_twin.measurements.listings import Listing
from gridwarden_twin.measurements.samples import Samples, seconds


class PartOfSumError(ConflictError):
    code = "part_of_sum"

    def __init__(self, source: str, measured: Measured) -> None:
        super().__init__(
            f"{source} gives {measured.name} as {' + '.join(measured.parts)} only, and would "
            "replace a sum with other parts. Import all parts of the sum in one command."
        )
        self.series = measured.name


async def write(
    connection: AsyncConnection, deliveries: Sequence[Delivery], time: datetime, user: str | None
) -> dict[str, Change]:
    last_id = await connection.scalar(select(func.max(tables.sources.c.id))) or 0
    numbered = dict(enumerate(deliveries, last_id + 1))
    offered = [each for id_, given in numbered.items() for each in listings.listed_by(given, id_)]
    known, *_ = await listings.fetch(
        connection,
        {listing.series for listing in offered},
        min(listing.start_s for listing in offered),
        max(listing.end_s for listing in offered),
    )
    alongside = listings.by_series(offered)
    for delivery in deliveries:
        for measured in (each for each in delivery.series if each.parts):
            if _loses_parts(measured, known[measured.name] + alongside[measured.name]):
                raise PartOfSumError(delivery.source.name, measured)

    changes, written = {}, set()
    for name, samples in (await asyncio.to_thread(merged, deliveries, last_id + 1)).items():
        changes[name], source_ids = await _write_series(connection, name, samples, time)
        written |= {(source_id, name) for source_id in source_ids}

    # A source that brings nothing new leaves no row behind.
    news = [
        listing
        for listing in offered
        if (listing.source_id, listing.series) in written
        or not any(earlier.implies(listing) for earlier in known[listing.series])
    ]
    if news:
        await connection.execute(insert(tables.listings), list(map(asdict, news)))
        sources = [
            {"id": id_, "time": time, "user": user, **asdict(numbered[id_].source)}
            for id_ in {listing.source_id for listing in news}
        ]
        await connection.execute(insert(tables.sources), sources)
    return changes


def _loses_parts(measured: Measured, others: Sequence[Listing]) -> bool:
    start_s, end_s = int(measured.samples.starts_s[0]), int(measured.samples.ends_s[-1])
    return any(
        # A series that is listed without parts was given as a whole.
        set(other.parts) - set(measured.parts) if other.parts else measured.partial
        for other in others
        if other.reported and other.end_s > start_s and other.start_s < end_s
    )


async def _write_series(
    connection: AsyncConnection, name: str, given: Samples, time: datetime
) -> tuple[Change, list[int]]:
    """Also gives the sources whose samples were written."""
    table = tables.series
    start_s, end_s = int(given.starts_s[0]), int(given.ends_s[-1])
    totals = (await connection.execute(select(table).where(table.c.name == name))).first()
    if totals:
        stored = (await rows.fetch(connection, [name], start_s, end_s)).get(
            totals.id, Samples.empty()
        )
    else:
        stored = Samples.empty()
        next_id = select(func.coalesce(func.max(table.c.id), 0) + 1).scalar_subquery()
        blank = {"start_s": start_s, "end_s": start_s, "samples": 0, "covered_s": 0, "source_id": 0}
        creation = insert(table).values(id=next_id, name=name, **blank).returning(table)
        totals = (await connection.execute(creation)).one()

    fresh, replaced, added = await asyncio.to_thread(_difference, stored, given)
    if fresh:
        await rows.remove(connection, totals.id, replaced)
        await rows.append(
            connection, tables.revisions, replaced, series_id=totals.id, replaced_at_s=seconds(time)
        )
        await rows.append(connection, tables.samples, added, series_id=totals.id)
        newest = added.ends_s[-1] >= totals.end_s
        await connection.execute(
            update(table).where(table.c.id == totals.id),
            {
                "start_s": min(totals.start_s, start_s),
                "end_s": max(totals.end_s, end_s),
                "samples": totals.samples + len(added) - len(replaced),
                "covered_s": totals.covered_s
                + int(added.lengths_s.sum() - replaced.lengths_s.sum()),
                "source_id": int(added.source_ids[-1]) if newest else totals.source_id,
            },
        )
    revised = int(replaced.overlaps(fresh.starts_s, fresh.ends_s).sum())
    change = Change(added=len(fresh) - revised, revised=revised, unchanged=len(given) - len(fresh))
    return change, np.unique(fresh.source_ids).tolist()


def _difference(stored: Samples, given: Samples) -> tuple[Samples, Samples, Samples]:
    """The given samples that are new, the stored ones that they displace, and the rows to add.

    Those rows include what is left of a displaced sample, so that a gap erases nothing.
    """
    fresh = given[~given.also_in(stored)]
    replaced = stored[fresh.overlaps(stored.starts_s, stored.ends_s)]
    return fresh, replaced, replaced.overlaid(fresh)
