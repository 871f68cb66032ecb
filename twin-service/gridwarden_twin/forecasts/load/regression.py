"""A robust ridge regression for each hour of the clock, for each set of inputs that may exist."""

from itertools import combinations
from typing import Self

import numpy as np
import pandas as pd

from gridwarden_contracts.base import Frozen
from gridwarden_twin.forecasts.load.features import EXTRAS, Extra, Features

BAND_PERCENT = 90

_MIN_DAYS = 35
_PENALTY = 0.04
# Keeps an input that hardly moved in training from being given a huge weight.
_MIN_SCALE = 0.02
_REWEIGHTINGS = 2
_FOLDS = 4


class HourFit(Frozen):
    # An input that is missing counts as its mean.
    means: tuple[float, ...]
    weights: tuple[float, ...]
    intercept: float
    # The band's half width, as a logarithm.
    margin: float


class Variant(Frozen):
    extras: tuple[Extra, ...]
    hours: tuple[HourFit, ...]


class Regression(Frozen):
    # The best informed first.
    variants: tuple[Variant, ...]

    @classmethod
    def fit(cls, known: Features, log_load: pd.Series, clock_hours: np.ndarray) -> Self:
        """Learns from the hours where `log_load` is finite. Leaves out what it has too few of."""
        target = (log_load - known.level).to_numpy()
        variants = []
        for extras in _subsets():
            matrix, usable = known.matrix(extras), known.usable(extras) & np.isfinite(target)
            rows = [usable & (clock_hours == hour) for hour in range(24)]
            if min(map(np.count_nonzero, rows)) >= _MIN_DAYS:
                hours = tuple(_fit_hour(matrix[chosen], target[chosen]) for chosen in rows)
                variants.append(Variant(extras=extras, hours=hours))
        return cls(variants=tuple(variants))

    def predict(self, known: Features, clock_hours: np.ndarray) -> pd.DataFrame:
        """load_mw, lower_mw and upper_mw, NaN where no variant applies, and the extras used."""
        ratio, margin = np.full((2, len(clock_hours)), np.nan)
        used = pd.DataFrame(False, index=known.level.index, columns=list(EXTRAS))
        for variant in self.variants:
            matrix, open_ = known.matrix(variant.extras), known.usable(variant.extras)
            open_ = open_ & np.isnan(ratio)
            used.loc[open_, list(variant.extras)] = True
            for hour, fit in enumerate(variant.hours):
                rows = open_ & (clock_hours == hour)
                ratio[rows] = np.nan_to_num(matrix[rows] - fit.means) @ fit.weights + fit.intercept
                margin[rows] = fit.margin
        centre = known.level.to_numpy() + ratio
        return used.assign(
            load_mw=np.exp(centre),
            lower_mw=np.exp(centre - margin),
            upper_mw=np.exp(centre + margin),
        )

    def without(self, extra: Extra) -> Self:
        return type(self)(variants=tuple(v for v in self.variants if extra not in v.extras))


def _subsets() -> list[tuple[Extra, ...]]:
    subsets = [chosen for size in range(len(EXTRAS) + 1) for chosen in combinations(EXTRAS, size)]
    return sorted(subsets, key=lambda chosen: [extra not in chosen for extra in EXTRAS])


def _fit_hour(inputs: np.ndarray, target: np.ndarray) -> HourFit:
    means = np.ma.masked_invalid(inputs).mean(axis=0).filled(0)
    centred = np.nan_to_num(inputs - means)
    scales = np.maximum(centred.std(axis=0), _MIN_SCALE)
    design = np.column_stack([centred / scales, np.ones(len(target))])
    # The band comes from errors on days that a fit has not seen. Neighbouring days resemble each
    # other, so whole stretches are left out.
    errors = []
    for left_out in np.array_split(np.arange(len(target)), _FOLDS):
        others = _solve(np.delete(design, left_out, axis=0), np.delete(target, left_out))
        errors.append(np.abs(target[left_out] - design[left_out] @ others))
    solution = _solve(design, target)
    return HourFit(
        means=means.tolist(),
        weights=(solution[:-1] / scales).tolist(),
        intercept=solution[-1],
        margin=np.percentile(np.concatenate(errors), BAND_PERCENT, method="higher"),
    )


def _solve(design: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Huber's weights keep blackouts and metering faults from bending the fit."""
    penalty = _PENALTY * np.diag([*np.ones(design.shape[1] - 1), 0])
    weights = np.ones(len(target))
    for _ in range(1 + _REWEIGHTINGS):
        weighted = design.T * (weights / weights.sum())
        solution = np.linalg.solve(weighted @ design + penalty, weighted @ target)
        errors = np.abs(target - design @ solution) + 1e-9
        weights = np.minimum(1, 1.5 * np.median(errors) / errors)
    return solution
