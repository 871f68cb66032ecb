"""The REST API of ENTSO-E's Transparency Platform."""

from collections.abc import AsyncIterator
from http import HTTPStatus

from gridwarden_runtime.errors import InvalidInputError, UnavailableError
from gridwarden_twin.feeds.client import Pace, Response
from gridwarden_twin.feeds.days import Days
from gridwarden_twin.feeds.settings import FeedSettings
from gridwarden_twin.feeds.stream import Session, Stream
from gridwarden_twin.measurement_files.entsoe.zones import EIC_CODES

# More than 400 requests in a minute bring a ban of ten minutes.
PACE = Pace(between_requests_s=0.25, after_rate_limit_s=610)
# A week stays within every limit that the platform has shown: a month of range, 100 time series
# of prices, and the 1,000 points at which it has silently cut replies.
CHUNK_DAYS = 7

_GREEK_BORDERS = "AL,BG,IT-SOUTH,MK,TR"
_ACTUAL, _DAY_AHEAD = "A16", "A01"


def streams(settings: FeedSettings) -> list[Stream]:
    if settings.entsoe_token is None:
        raise InvalidInputError("Set GRIDWARDEN_ENTSOE_TOKEN to your API token.")
    # In a header, the token stays out of every URL that a library or a proxy might log.
    headers = {"SECURITY_TOKEN": settings.entsoe_token.get_secret_value().strip()}
    if not (headers["SECURITY_TOKEN"].isascii() and headers["SECURITY_TOKEN"].isprintable()):
        raise InvalidInputError("GRIDWARDEN_ENTSOE_TOKEN has characters that no token has.")

    def stream(name: str, document: str, days_ahead: int, **query: str) -> Stream:
        async def fetch(session: Session, days: Days) -> AsyncIterator[tuple[str, Response]]:
            period = {
                "periodStart": f"{days.first:%Y%m%d}0000",
                "periodEnd": f"{days.end:%Y%m%d}0000",
            }
            params = {"documentType": document, **query, **period}
            response = await session.client.get(str(settings.entsoe_url), params, headers)
            # An error status may still mean "no data", but then it comes with a document.
            if response.status != HTTPStatus.OK and b"_MarketDocument" not in response.content:
                raise UnavailableError(f"HTTP {response.status}, without a market document.")
            yield "ENTSO-E API", response

        return Stream(name, fetch, CHUNK_DAYS, days_ahead)

    zone = settings.bidding_zone.upper()
    area = _code(zone)
    return [
        stream("load", "A65", 0, processType=_ACTUAL, outBiddingZone_Domain=area),
        stream("generation", "A75", 0, processType=_ACTUAL, in_Domain=area),
        stream("load forecast", "A65", 1, processType=_DAY_AHEAD, outBiddingZone_Domain=area),
        stream("generation forecast", "A71", 1, processType=_DAY_AHEAD, in_Domain=area),
        stream("wind and solar forecast", "A69", 1, processType=_DAY_AHEAD, in_Domain=area),
        stream("prices", "A44", 1, in_Domain=area, out_Domain=area),
        *(
            stream(f"flow {out} to {into}", "A11", 0, out_Domain=_code(out), in_Domain=_code(into))
            for border in _borders(settings)
            for out, into in ((border, zone), (zone, border))
        ),
    ]


def _borders(settings: FeedSettings) -> list[str]:
    listed = settings.entsoe_borders or (_GREEK_BORDERS if settings.is_greek else "")
    return listed.upper().replace(",", " ").split()


def _code(zone: str) -> str:
    if zone not in EIC_CODES:
        raise InvalidInputError(f"The zone {zone} is not one of {', '.join(EIC_CODES)}.")
    return EIC_CODES[zone]
