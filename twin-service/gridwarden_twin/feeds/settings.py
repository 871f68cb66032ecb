from pydantic import Field, HttpUrl, SecretStr

from gridwarden_twin.settings import TwinSettings


class FeedSettings(TwinSettings):
    entsoe_url: HttpUrl = HttpUrl("https://web-api.tp.entsoe.eu/api")
    entsoe_token: SecretStr | None = None
    # Neighbouring zones, separated by commas. Unset means the Greek ones for GR, and else none.
    entsoe_borders: str | None = None
    ipto_url: HttpUrl = HttpUrl("https://www.admie.gr")
    open_meteo_url: HttpUrl = HttpUrl("https://api.open-meteo.com/v1/forecast")
    open_meteo_archive_url: HttpUrl = HttpUrl("https://archive-api.open-meteo.com/v1/archive")
    open_meteo_key: SecretStr | None = None
    # Unset means Athens for GR.
    weather_latitude: float | None = Field(default=None, ge=-90, le=90)
    weather_longitude: float | None = Field(default=None, ge=-180, le=180)
    # Days this recent are fetched again on every pass, because sources revise them.
    feed_revision_days: int = Field(default=5, ge=2, le=60)
    feed_timeout_s: float = Field(default=120, gt=0)

    @property
    def is_greek(self) -> bool:
        return self.bidding_zone.upper() == "GR"
