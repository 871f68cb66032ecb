"""Ways in which operators name things. Nothing here is taken from the request reader."""

from datetime import date, datetime

SERIES_NAMES = {
    "load.actual": ("actual load", "system demand", "total load", "measured consumption"),
    "load.forecast": ("day-ahead load forecast", "published demand forecast", "forecast load"),
    "generation.wind": ("wind generation", "wind output", "production from wind farms"),
    "generation.solar": ("solar generation", "PV output", "photovoltaic production"),
    "generation.gas": ("gas generation", "gas-fired output", "natural gas production"),
    "generation.lignite": ("lignite generation", "output of the lignite units"),
    "generation.hydro": ("hydro generation", "hydroelectric output"),
    "generation_forecast.wind": ("day-ahead wind forecast", "forecast wind generation"),
    "generation_forecast.solar": ("day-ahead solar forecast", "forecast PV output"),
    "generation_forecast.total": ("day-ahead total generation forecast", "scheduled generation"),
    "weather.temperature": ("air temperature", "outdoor temperature"),
    "weather.wind_speed": ("wind speed",),
    "price.day_ahead": ("day-ahead price", "day-ahead market price"),
}
STATISTICS = {
    "max": ("maximum", "peak", "highest"),
    "min": ("minimum", "lowest"),
    "mean": ("average", "mean"),
}


def days(day: date) -> tuple[str, ...]:
    suffix = (
        "th" if 4 <= day.day % 30 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    )
    return (
        f"{day}",
        f"{day}",
        f"{day.day} {day:%B %Y}",
        f"{day:%B} {day.day}, {day.year}",
        f"{day:%d/%m/%Y}",
        f"{day:%d.%m.%Y}",
        f"{day:%A} {day.day} {day:%b %Y}",
        f"the {day.day}{suffix} of {day:%B %Y}",
    )


def instants(hour: datetime, day: str) -> tuple[str, ...]:
    twelve_hour = f"{hour.hour % 12 or 12} {'am' if hour.hour < 12 else 'pm'}"
    return (
        f"{hour:%Y-%m-%d %H:%M:%S}",
        f"{hour:%Y-%m-%d %H:%M}",
        f"{hour:%H:%M} on {day}",
        f"{hour:%H:%M} local time on {day}",
        f"{twelve_hour} on {day}",
    )
