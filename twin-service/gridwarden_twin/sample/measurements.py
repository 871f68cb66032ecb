"""Keeps the store filled with the sample series."""

import asyncio
from datetime import datetime, timedelta

from gridwarden_contracts import times
from gridwarden_runtime.database import Database
from gridwarden_twin.measurements import Delivery, Measured, MeasurementStore, Samples, Source
from gridwarden_twin.sample import series

DAYS_AHEAD = 2


async def top_up(database: Database, now: datetime) -> None:
    """Adds the hours still missing up to the end of the day after tomorrow, in one transaction.

    Raises ConflictError if the store holds real data.
    """
    store = MeasurementStore(database)
    today = max(now.astimezone(series.ZONE), series.START).date()
    end = times.start_of_day(today + timedelta(days=DAYS_AHEAD + 1), series.ZONE)
    start = series.START
    if await store.holds_sample_data():
        start = min(extent.end for extent in (await store.extents()).values())
    if start < end:
        await store.write([await asyncio.to_thread(_delivery, start, end)], time=now)


def _delivery(start: datetime, end: datetime) -> Delivery:
    table = series.generate(end)
    fresh = table[table.index >= start]
    hour = timedelta(hours=1)
    return Delivery(
        Source("sample", "sample data"),
        tuple(Measured(name, Samples.regular(start, hour, fresh[name])) for name in fresh.columns),
    )
