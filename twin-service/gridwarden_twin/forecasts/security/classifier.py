"""Tells insecure hours from what is known a day ahead, and counts its own mistakes."""

from typing import Self

import numpy as np

from gridwarden_contracts.base import Frozen
from gridwarden_twin.forecasts.security.forest import Forest
from gridwarden_twin.forecasts.windows import Days

# Set well below what can be tolerated, because later weeks are harder than training weeks.
_INTENDED_MISS_RATE = 0.03
# At zero every hour would be an alarm, and above a half the majority of the trees is overruled.
_THRESHOLD_RANGE = (0.01, 0.5)
_FOLDS = 4


class Mistakes(Frozen):
    insecure_hours: int
    missed: int
    secure_hours: int
    false_alarms: int

    @classmethod
    def count(cls, insecure: np.ndarray, alarms: np.ndarray) -> Self:
        return cls(
            insecure_hours=int(insecure.sum()),
            missed=int((insecure & ~alarms).sum()),
            secure_hours=int((~insecure).sum()),
            false_alarms=int((~insecure & alarms).sum()),
        )

    @property
    def missed_percent(self) -> float | None:
        return _percent(self.missed, self.insecure_hours)

    @property
    def false_alarm_percent(self) -> float | None:
        return _percent(self.false_alarms, self.secure_hours)


class Validation(Frozen):
    days: Days
    classifier: Mistakes
    # Always answers with the class that was more common in training.
    majority: Mistakes


class Classifier(Frozen):
    # The day-ahead series that it needs.
    series: tuple[str, ...]
    forest: Forest
    threshold: float
    validation: Validation | None = None

    @classmethod
    def fit(cls, series: tuple[str, ...], inputs: np.ndarray, insecure: np.ndarray) -> Self:
        """The rows are in order of time."""
        forest = Forest.fit(inputs, insecure)
        return cls(series=series, forest=forest, threshold=_threshold(inputs, insecure))

    def alarms(self, inputs: np.ndarray) -> np.ndarray:
        return self.forest.scores(inputs) >= self.threshold


def _threshold(inputs: np.ndarray, insecure: np.ndarray) -> float:
    """From the scores of training hours, each given by a forest that has not seen its weeks."""
    if not insecure.any():
        return _THRESHOLD_RANGE[1]
    scores = np.empty(len(insecure))
    for left_out in np.array_split(np.arange(len(insecure)), _FOLDS):
        forest = Forest.fit(np.delete(inputs, left_out, axis=0), np.delete(insecure, left_out))
        scores[left_out] = forest.scores(inputs[left_out])
    lowest = np.quantile(scores[insecure], _INTENDED_MISS_RATE, method="lower")
    return float(np.clip(lowest, *_THRESHOLD_RANGE))


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None
