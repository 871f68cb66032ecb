"""Open-Meteo's archive and forecast, for one place."""

from collections.abc import AsyncIterator

from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.feeds.client import Pace, Response
from gridwarden_twin.feeds.days import DAY, Days
from gridwarden_twin.feeds.settings import FeedSettings
from gridwarden_twin.feeds.stream import Session, Stream

# The limits are 600 calls a minute and 5,000 an hour. A year takes 13 requests.
PACE = Pace(between_requests_s=1, after_rate_limit_s=65)
CHUNK_DAYS = 30
DAYS_AHEAD = 2
# The forecast reaches 92 days back and the archive lags by days, so any chunk fits one of them.
ARCHIVED_AFTER = 45 * DAY

_ATHENS = (37.98, 23.73)


def streams(settings: FeedSettings) -> list[Stream]:
    latitude, longitude = _place(settings)
    query: dict[str, str | float] = {
        "latitude": latitude,
        "longitude": longitude,
        "hourly": "temperature_2m,wind_speed_10m,shortwave_radiation",
        "wind_speed_unit": "ms",
        # With any other zone, today's offset is applied to the whole series.
        "timezone": "GMT",
    }
    if settings.open_meteo_key:
        query["apikey"] = settings.open_meteo_key.get_secret_value()

    async def fetch(session: Session, days: Days) -> AsyncIterator[tuple[str, Response]]:
        if days.first < session.today - ARCHIVED_AFTER:
            source, url = "Open-Meteo archive", settings.open_meteo_archive_url
        else:
            source, url = "Open-Meteo forecast", settings.open_meteo_url
        period = {"start_date": str(days.first), "end_date": str(days.last)}
        yield source, await session.client.get(str(url), query | period)

    return [Stream("weather", fetch, CHUNK_DAYS, DAYS_AHEAD)]


def _place(settings: FeedSettings) -> tuple[float, float]:
    match settings.weather_latitude, settings.weather_longitude:
        case float(latitude), float(longitude):
            return latitude, longitude
        case None, None if settings.is_greek:
            return _ATHENS
        case _:
            raise InvalidInputError(
                "Set GRIDWARDEN_WEATHER_LATITUDE and GRIDWARDEN_WEATHER_LONGITUDE."
            )
