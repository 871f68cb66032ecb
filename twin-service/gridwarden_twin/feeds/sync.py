"""Fetches the days that are not yet settled, stores them, and records the progress."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

import httpx

from gridwarden_runtime.clock import Clock, system_clock
from gridwarden_runtime.database import Database
from gridwarden_runtime.errors import ConflictError, GridwardenError, InvalidInputError
from gridwarden_twin.feeds import entsoe, ipto, open_meteo, progress
from gridwarden_twin.feeds.client import FeedClient, Response, Sleep
from gridwarden_twin.feeds.days import DAY, Days
from gridwarden_twin.feeds.replies import read_reply, store_reply
from gridwarden_twin.feeds.settings import FeedSettings
from gridwarden_twin.feeds.stream import Session, Stream
from gridwarden_twin.measurements.store import HOLDS_SAMPLE_DATA, MeasurementStore

SOURCES = {
    "entsoe": (entsoe.streams, entsoe.PACE),
    "ipto": (ipto.streams, ipto.PACE),
    "open-meteo": (open_meteo.streams, open_meteo.PACE),
}
# One stream that stays down must not hold back the others. Two in a row mean the source is down.
MAX_OUTAGES = 2


def default_sources(settings: FeedSettings) -> list[str]:
    return [name for name in SOURCES if name != "ipto" or settings.is_greek]


@dataclass(frozen=True)
class Wanted:
    first: date | None = None  # unset resumes from the earliest day ever asked for
    last: date | None = None  # unset goes as far ahead as each stream publishes
    again: bool = False  # also fetches the days that are settled


@dataclass
class Tally:
    """What came of one chunk of one stream, or of a source that had to be given up."""

    subject: str
    replies: int = 0  # that held data
    added: int = 0
    revised: int = 0
    failures: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Sync:
    settings: FeedSettings
    database: Database
    tell: Callable[[Tally], None]
    clock: Clock = system_clock
    sleep: Sleep = asyncio.sleep

    async def run(self, sources: Sequence[str], wanted: Wanted) -> bool:
        """Whether nothing failed. The sources run side by side, so that none waits for another."""
        await self._refuse_sample_store()
        return all(await asyncio.gather(*(self._source(name, wanted) for name in sources)))

    async def keep_up(self, sources: Sequence[str], wanted: Wanted, pause_s: float) -> None:
        """Runs until it is cancelled. Each source keeps its own schedule."""

        async def follow(name: str) -> None:
            await self._source(name, wanted)
            while True:
                await self.sleep(pause_s)
                await self._source(name, replace(wanted, again=False))

        await self._refuse_sample_store()
        await asyncio.gather(*map(follow, sources))

    async def _refuse_sample_store(self) -> None:
        if await MeasurementStore(self.database).holds_sample_data():
            raise ConflictError(HOLDS_SAMPLE_DATA, code="sample_and_real_data")

    async def _source(self, name: str, wanted: Wanted) -> bool:
        streams_of, pace = SOURCES[name]
        try:
            # Planned first, so that the next pass resumes the streams that this one never reaches.
            plans = [await self._plan(name, stream, wanted) for stream in streams_of(self.settings)]
        except GridwardenError as error:
            self.tell(Tally(name, failures=[error.detail]))
            return False
        succeeded, outages = True, 0
        async with httpx.AsyncClient(timeout=None) as http:  # noqa: S113 - FeedClient sets it
            client = FeedClient(http, pace, self.settings.feed_timeout_s, self.sleep)
            session = Session(client, MeasurementStore(self.database), self.clock().date())
            for key, stream, chunks in plans:
                try:
                    for days in chunks:
                        succeeded &= await self._chunk(key, stream, days, session)
                    outages = 0
                except GridwardenError as error:
                    self.tell(Tally(key, failures=[self._redacted(error.detail)]))
                    succeeded, outages = False, outages + 1
                if outages == MAX_OUTAGES:
                    self.tell(Tally(name, failures=["The source is left until the next pass."]))
                    break
        return succeeded

    async def _plan(
        self, source: str, stream: Stream, wanted: Wanted
    ) -> tuple[str, Stream, list[Days]]:
        key, today = f"{source} {stream.name}", self.clock().date()
        settled = await progress.settled(self.database, key)
        first = wanted.first or (settled[0].first if settled else self._open_from(today))
        last = min(wanted.last or date.max, today + stream.days_ahead * DAY)
        await progress.settle(self.database, key, Days(first, first))
        todo = Days(first, last + DAY).without([] if wanted.again else settled)
        return key, stream, [chunk for days in todo for chunk in days.chunks(stream.chunk_days)]

    async def _chunk(self, key: str, stream: Stream, days: Days, session: Session) -> bool:
        """A reply that cannot be used costs only its chunk, which the next pass tries again."""
        tally = Tally(f"{key}, {days}")
        try:
            async for source, response in stream.fetch(session, days):
                await self._take(source, response, session, tally)
        except InvalidInputError as error:
            tally.failures.append(self._redacted(error.detail))
        settled = Days(days.first, min(days.end, self._open_from(session.today)))
        if not tally.failures and settled.first < settled.end:
            await progress.settle(self.database, key, settled)
        self.tell(tally)
        return not tally.failures

    async def _take(self, source: str, response: Response, session: Session, tally: Tally) -> None:
        try:
            delivery = await read_reply(source, response, self.settings.bidding_zone)
        except InvalidInputError as error:
            tally.failures.append(self._redacted(error.detail))
            return
        if delivery:
            changes, left_out = await store_reply(session.store, delivery, self.clock())
            tally.replies += 1
            tally.added += sum(change.added for change in changes)
            tally.revised += sum(change.revised for change in changes)
            tally.failures += [f"{name} lacks a part that it had before." for name in left_out]

    def _open_from(self, today: date) -> date:
        """The first day that a source may still revise."""
        return today - self.settings.feed_revision_days * DAY

    def _redacted(self, text: str) -> str:
        """A source's refusal may quote the request."""
        for secret in filter(None, (self.settings.entsoe_token, self.settings.open_meteo_key)):
            text = text.replace(secret.get_secret_value().strip(), "[secret]")
        return text
