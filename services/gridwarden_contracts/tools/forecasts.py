"""Tools that forecast a day."""

from pydantic import Field

from gridwarden_contracts.base import Frozen
from gridwarden_contracts.tools.declaration import Arguments, Day, Tool


class RunForecast(Arguments):
    day: Day = Field(title="Day")


class LoadForecast(Frozen):
    pass


class SecurityForecast(Frozen):
    pass


RUN_LOAD_FORECAST = Tool(
    "run_load_forecast",
    "Compute a new day-ahead load forecast for one day, with an uncertainty band.",
    RunForecast,
    LoadForecast,
    stores="the forecast, apart from the published one",
)
RUN_SECURITY_FORECAST = Tool(
    "run_security_forecast",
    "Forecast N-1 security for each hour of one day.",
    RunForecast,
    SecurityForecast,
    stores="the forecast, and notifications for the insecure hours it finds",
)
