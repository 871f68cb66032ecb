"""What a source offers."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from datetime import date

from gridwarden_twin.feeds.client import FeedClient, Response
from gridwarden_twin.feeds.days import Days
from gridwarden_twin.measurements import MeasurementStore


@dataclass(frozen=True)
class Session:
    client: FeedClient
    store: MeasurementStore
    today: date


@dataclass(frozen=True)
class Stream:
    """One kind of data from one source."""

    # Progress is stored under it, so it must never change.
    name: str
    # Yields each reply after the name that its samples will give as their source.
    fetch: Callable[[Session, Days], AsyncIterator[tuple[str, Response]]]
    chunk_days: int
    days_ahead: int = 0
