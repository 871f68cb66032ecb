"""IPTO's file API: a list of workbooks for a range of days, then each workbook."""

import re
from collections.abc import AsyncIterator, Iterable
from functools import partial
from http import HTTPStatus

from pydantic import HttpUrl, TypeAdapter, ValidationError

from gridwarden_contracts.base import Frozen
from gridwarden_runtime.errors import InvalidInputError, UnavailableError
from gridwarden_twin.feeds.client import Pace, Response
from gridwarden_twin.feeds.days import Days
from gridwarden_twin.feeds.settings import FeedSettings
from gridwarden_twin.feeds.stream import Session, Stream

PACE = Pace(between_requests_s=0.5, after_rate_limit_s=60)
CHUNK_DAYS = 31

_REVISED = re.compile(r"(?P<report>.+)_(?P<revision>\d{1,4})\.\w+")


class _File(Frozen):
    file_path: HttpUrl

    @property
    def path(self) -> str:
        return (self.file_path.path or "").lstrip("/")

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


def streams(settings: FeedSettings) -> list[Stream]:
    if not settings.is_greek:
        raise InvalidInputError("IPTO has data for the bidding zone GR only.")
    base = str(settings.ipto_url).rstrip("/")
    return [
        Stream("system load", partial(_fetch, base, "RealTimeSCADASystemLoad"), CHUNK_DAYS),
        Stream("ISP forecasts", partial(_fetch, base, "ISP1Requirements"), CHUNK_DAYS, 1),
    ]


async def _fetch(
    base: str, category: str, session: Session, days: Days
) -> AsyncIterator[tuple[str, Response]]:
    params = {"dateStart": str(days.first), "dateEnd": str(days.last), "FileCategory": category}
    listing = await session.client.get(f"{base}/getOperationMarketFilewRange", params)
    for file in _newest_revisions(_files(listing)):
        source = f"IPTO {file.name}"
        # A revision has a name of its own, so a stored name has nothing new.
        if not await session.store.has_source(source):
            # Only the path is taken from the list, which thus cannot point at another host.
            yield source, await session.client.get(f"{base}/{file.path}")


def _files(listing: Response) -> list[_File]:
    if listing.status != HTTPStatus.OK:
        raise UnavailableError(f"HTTP {listing.status} for the list of files.")
    try:
        return TypeAdapter(list[_File]).validate_json(listing.content)
    except ValidationError:
        raise UnavailableError("The reply is not a list of files.") from None


def _newest_revisions(files: Iterable[_File]) -> list[_File]:
    def identity(file: _File) -> tuple[str, int]:
        found = _REVISED.fullmatch(file.name)
        return (found["report"], int(found["revision"])) if found else (file.name, 0)

    return list({identity(file)[0]: file for file in sorted(files, key=identity)}.values())
