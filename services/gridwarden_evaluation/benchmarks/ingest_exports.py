"""Made-up files in the layout of ENTSO-E's exports, as large as the real ones."""

import csv
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from gridwarden_twin.measurement_files.entsoe.fuels import FUELS_BY_CODE

FIRST_YEAR = 2015

_ZONE = "Europe/Brussels"
_REPORTED = ("B02", "B04", "B06", "B10", "B12", "B16", "B19")
_LOADS = ("Day-ahead Total Load Forecast", "Actual Total Load")


def write_export(
    folder: Path, subject: Literal["load", "generation"], step_minutes: int, years: int
) -> Path:
    first, end = f"{FIRST_YEAR}-01-01", f"{FIRST_YEAR + years}-01-01"
    step = pd.Timedelta(minutes=step_minutes)
    starts = pd.date_range(first, end, freq=step, tz=_ZONE, inclusive="left").tz_localize(None)
    spelling = "%d.%m.%Y %H:%M"
    intervals = starts.strftime(spelling) + " - " + (starts + step).strftime(spelling)
    random = np.random.default_rng(0)

    def megawatts(level: int) -> np.ndarray:
        return random.integers(level, level * 5 // 4, len(starts))

    columns: dict[str, object]
    if subject == "load":
        columns = {"Time (CET)": intervals}
        columns |= {f"{title} [MW] - Greece (GR)": megawatts(5000) for title in _LOADS}
    else:
        columns = {"Area": "BZN|GR", "MTU": intervals + " (CET)"}
        for code, fuel in FUELS_BY_CODE.items():
            heading = f"{fuel.title}  - Actual Aggregated [MW]"
            columns[heading] = megawatts(900) if code in _REPORTED else "n/e"
    path = folder / f"{subject}, {step_minutes} min, {years} y.csv"
    pd.DataFrame(columns).to_csv(path, index=False, quoting=csv.QUOTE_ALL)
    return path
