"""Which samples are unlikely to be true. They are flagged, never corrected or dropped."""

import numpy as np

from gridwarden_twin.measurements.samples import Mask, Samples

# How far around a window its samples' neighbours are read, so that a short one can be judged.
CONTEXT_S = 86400

_RANGES = {
    "weather.temperature": (-60, 60),
    "weather.wind_speed": (0, 75),
    "weather.irradiance": (0, 1500),
    "price.day_ahead": (-1000, 6000),
}
# Well above the zone's highest load and generation, and for other zones above Europe's largest.
_CEILINGS_MW = {"GR": 20_000}
_DEFAULT_CEILING_MW = 150_000
_SIGNED = ("flow.", "load.ipto_")
_TOTAL_LOADS = ("load.actual", "load.forecast")


def implausible(name: str, samples: Samples, bidding_zone: str | None) -> Mask:
    values = samples.values
    if name in _RANGES:
        low, high = _RANGES[name]
        return (values < low) | (values > high)
    if not samples:
        return np.zeros(0, np.bool_)
    size = np.abs(values)
    ceiling = _CEILINGS_MW.get((bidding_zone or "").upper(), _DEFAULT_CEILING_MW)
    percentile_90 = np.sort(size)[(len(size) - 1) * 9 // 10]
    doubtful: Mask = size > min(ceiling, 4 * percentile_90 + 2000)
    if name in _TOTAL_LOADS:
        doubtful |= _unlike_a_load(samples)
    return doubtful if name.startswith(_SIGNED) else doubtful | (values < 0)


def _unlike_a_load(samples: Samples) -> Mask:
    """A zone's load stays near its usual level, and does not leap for a single sample."""
    values, usual = samples.values, np.median(samples.values)
    doubtful: Mask = (values <= max(usual / 4, 0)) | (values > 3 * usual)
    before, own, after = values[:-2], values[1:-1], values[2:]
    leaps = (own > 1.4 * np.maximum(before, after)) | (own < 0.6 * np.minimum(before, after))
    joined = samples.starts_s[1:] == samples.ends_s[:-1]
    doubtful[1:-1] |= leaps & joined[:-1] & joined[1:] & ~doubtful[:-2] & ~doubtful[2:]
    return doubtful
