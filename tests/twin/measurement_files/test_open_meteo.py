import json

import pytest

from tests.support.measurement_files import everything, read, refusal, run

UNITS = {"temperature_2m": "°F", "wind_speed_10m": "km/h", "shortwave_radiation": "W/m²"}
VALUES = {"temperature_2m": [50, None], "wind_speed_10m": [36, 18], "shortwave_radiation": [1, 2]}
# 03:00 did not exist in Athens that day, but the one offset applies all the same.
TIMES = ["2024-03-31T03:00", "2024-03-31T04:00"]
CSV = (
    "latitude,longitude,utc_offset_seconds,timezone\n38.0,23.7,7200,Europe/Athens\n\n"
    "time,temperature_2m (°F),wind_speed_10m (km/h),shortwave_radiation (W/m²)\n"
    f"{TIMES[0]},50.0,36.0,1.0\n{TIMES[1]},NaN,18.0,2.0\n"
)


def reply(times=TIMES, units=UNITS):
    hourly = {"time": times, **VALUES}
    return json.dumps({"utc_offset_seconds": 7200, "hourly_units": units, "hourly": hourly})


@pytest.mark.parametrize(
    "content",
    [
        reply(),
        f"[{reply()}]",
        reply([1711846800, 1711850400]),
        CSV,
        CSV.replace("\n\n", "\nWeather\n"),
    ],
)
def test_units_are_converted_and_radiation_is_stamped_at_the_start_of_its_hour(content):
    assert everything(read(content)) == {
        "weather.temperature": run("2024-03-31 01:00", 60, [10]),
        "weather.wind_speed": run("2024-03-31 01:00", 60, [10, 5]),
        "weather.irradiance": run("2024-03-31 00:00", 60, [1, 2]),
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"error": true, "reason": "Latitude must be in range"}', "Latitude must be in range"),
        (f"[{reply()}, {reply()}]", "several places"),
        (reply()[:-10], "truncated"),
        (reply(TIMES[:1]), "one value for every"),
        (reply(units={}), "cannot be converted"),
        ('{"rows": []}', "not Open-Meteo's JSON"),
        ('{"a":' * 5000, "damaged"),
        (CSV.replace("7200", "two"), "not a UTC offset"),
        (CSV.replace("\ntime,", "\nwhen,") + "time,rain (mm)\n", "row 5 has no header"),
        (CSV.replace("\n\n", "\n40.6,22.9,7200,Europe/Athens\n\n"), "several places"),
    ],
    ids=lambda value: value[:24],
)
def test_refusals(content, cause):
    assert cause in refusal(content).detail
