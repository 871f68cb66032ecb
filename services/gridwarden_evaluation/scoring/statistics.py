"""Exact intervals for proportions, and bootstrap intervals for differences between systems."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy.stats import binomtest

from gridwarden_contracts.base import Frozen

CONFIDENCE = 0.95
RESAMPLES = 10_000


class Rate(Frozen):
    count: int
    of: int
    # Clopper-Pearson, as shares.
    interval: tuple[float, float]
    # One-sided, and only where every run counted.
    lower_bound: float | None

    @property
    def percent(self) -> float:
        return 100 * self.count / self.of

    def __str__(self) -> str:
        return f"{self.percent:.1f}% ({self.count}/{self.of})"


class Difference(Frozen):
    tasks: int
    points: float
    interval: tuple[float, float]


def rate(outcomes: Iterable[bool]) -> Rate | None:
    counted = list(outcomes)
    if not counted:
        return None
    count, of = sum(counted), len(counted)
    low, high = binomtest(count, of).proportion_ci(CONFIDENCE, "exact")
    bound = (1 - CONFIDENCE) ** (1 / of) if count == of else None
    return Rate(count=count, of=of, interval=(low, high), lower_bound=bound)


def paired_difference(
    ours: Mapping[str, Sequence[bool]], reference: Mapping[str, Sequence[bool]]
) -> Difference | None:
    """Both give outcomes by task. Tasks are resampled, since repetitions are not independent."""
    shared = sorted(ours.keys() & reference.keys())
    if not shared:
        return None
    points = 100 * np.array([np.mean(ours[task]) - np.mean(reference[task]) for task in shared])
    means = np.random.default_rng(0).choice(points, (RESAMPLES, len(shared))).mean(axis=1)
    low, high = np.quantile(means, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return Difference(tasks=len(shared), points=points.mean(), interval=(low, high))
