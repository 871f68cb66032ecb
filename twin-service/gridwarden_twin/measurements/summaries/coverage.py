"""How much of a window its samples cover."""

from dataclasses import dataclass

import numpy as np

from gridwarden_twin.measurements.samples import Samples


@dataclass(frozen=True)
class Coverage:
    start_s: int
    end_s: int  # before the window's own end, where samples for the rest are not due yet
    samples: int
    expected_samples: int
    covered_s: int

    @property
    def complete(self) -> bool:
        return self.covered_s == self.end_s - self.start_s

    @property
    def sufficient(self) -> bool:
        """Judged by time, so that an hour of quarter-hours weighs no more than an hourly sample."""
        return 2 * self.covered_s >= self.end_s - self.start_s


def assess(samples: Samples, start_s: int, end_s: int, now_s: int, usual_step_s: int) -> Coverage:
    """A gap is expected to hold samples as long as the one before it.

    `usual_step_s` serves where the window has no sample to go by.
    """
    steps_s = samples.lengths_s if samples else np.array([usual_step_s])
    last_s = int(samples.ends_s[-1]) if samples else start_s
    # No sample is due for an interval that is still under way.
    due_s = last_s + max(now_s - last_s, 0) // int(steps_s[-1]) * int(steps_s[-1])
    if start_s <= now_s and start_s < due_s:
        end_s = min(end_s, due_s)

    inside = samples.clipped(start_s, end_s)
    gaps_s = np.append(inside.starts_s, end_s) - np.append(start_s, inside.ends_s)
    absent = np.ceil(gaps_s / np.append(steps_s[0], steps_s)[: len(gaps_s)]).sum()
    return Coverage(
        start_s, end_s, len(samples), len(samples) + int(absent), int(inside.lengths_s.sum())
    )
