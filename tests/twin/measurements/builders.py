from datetime import UTC, datetime, timedelta

from gridwarden_twin.measurements import Delivery, Measured, Samples, Source

T0 = datetime(2024, 5, 1, tzinfo=UTC)
NOW = datetime(2025, 1, 1, tzinfo=UTC)
HOUR = timedelta(hours=1)
QUARTER = timedelta(minutes=15)
GAP = float("nan")


def delivery(
    values, name="load.actual", *, start=T0, step=HOUR, source="a.csv", kind="file", **sum_
):
    measured = Measured(name, Samples.regular(start, step, values), **sum_)
    return Delivery(Source(kind, source), (measured,), period=(start, start + len(values) * step))


async def put(store, *args, **options):
    return await store.write([delivery(*args, **options)], time=NOW)


async def stored(store, name="load.actual"):
    """(minutes after T0, length in minutes, value) of each sample."""
    samples = (await store.window(name, T0 - 24 * HOUR, T0 + 240 * HOUR)).samples
    minutes = (samples.starts_s - T0.timestamp()) / 60
    return list(zip(minutes, samples.lengths_s / 60, samples.values, strict=True))
