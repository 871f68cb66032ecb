"""The paper's read-only requests, about the data that an installation holds."""

import random
from collections.abc import Iterator
from datetime import datetime, timedelta

import httpx

from gridwarden_contracts.api import CallResult, Profile
from gridwarden_contracts.replies import Reply
from gridwarden_contracts.tools.measurements import SeriesList
from gridwarden_runtime.errors import InvalidInputError

# Of each 60 requests: 23 about a series, 11 about topology, 14 power flows, 12 about notifications.
_ROUND = (
    *["What was the peak actual load on {at:%Y-%m-%d}?"] * 8,
    *["Show the wind generation on {at:%d/%m/%Y}."] * 8,
    *["Average gas generation on {at:%d.%m.%Y}"] * 7,
    *["Give me a summary of the network topology."] * 5,
    *["List the lines of the network."] * 3,
    *["Which generators are in the network?"] * 3,
    *["Run a power flow at {at:%Y-%m-%d %H:%M}."] * 14,
    *["Show the latest {count} notifications."] * 12,
)
ROUND = len(_ROUND)


async def measured_hours(api: httpx.AsyncClient) -> list[datetime]:
    """Local hours of the last year that has actual load."""
    listing = await api.post("/actions/", json={"tool": "list_series"})
    reply = Reply.model_validate_json(listing.raise_for_status().content)
    stored = SeriesList(series=())
    if reply.type == "answer":
        fetched = await api.get(f"/results/{reply.calls[0].call_id}/")
        stored = SeriesList.model_validate(CallResult.model_validate_json(fetched.content).result)
    load = next((series for series in stored.series if series.name == "load.actual"), None)
    if load is None:
        raise InvalidInputError("The installation holds no actual load to ask about.")
    now = Profile.model_validate_json((await api.get("/me/")).content).now
    last = min(load.end, now).date()
    days = (last - timedelta(days=back) for back in range(1, 366))
    # Daytime only, since an hour of the night may be skipped or repeated by a clock change.
    hours = [
        datetime(day.year, day.month, day.day, hour)  # noqa: DTZ001
        for day in days
        if day > load.start.date()
        for hour in range(6, 24)
    ]
    if not hours:
        raise InvalidInputError("The installation needs at least three days of actual load.")
    return hours


def messages(hours: list[datetime], seed: int) -> Iterator[str]:
    """Endless, and drawn over a year, so that no cache can answer them."""
    draw = random.Random(seed)  # noqa: S311
    while True:
        for wording in draw.sample(_ROUND, ROUND):
            yield wording.format(at=draw.choice(hours), count=draw.randint(3, 20))
