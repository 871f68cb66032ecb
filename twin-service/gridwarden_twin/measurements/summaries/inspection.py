"""One series over one window: the samples that can be used, and what is wrong with them."""

from dataclasses import dataclass, replace

import numpy as np

from gridwarden_contracts.series import SeriesKind, known_ahead
from gridwarden_contracts.summaries import Measure, Remark
from gridwarden_twin.measurements import listings
from gridwarden_twin.measurements.samples import Mask, Samples
from gridwarden_twin.measurements.store import Extent, Window
from gridwarden_twin.measurements.summaries import plausibility
from gridwarden_twin.measurements.summaries.frame import Frame

_FAULTS = {
    "non_finite": ("Non-finite", "Samples that are not finite numbers were left out."),
    "repeated": ("Repeated", "Samples that repeat the time of another were left out."),
    "implausible": (
        "Implausible",
        "Implausible samples are included, so the extremes and the other figures may be wrong.",
    ),
    "out_of_window": (
        "Partly out-of-window",
        "The window begins or ends within a sample, which counts for its part inside.",
    ),
}
_PARTIAL_SUM = Remark(
    code="partial_sum",
    text="The series is a sum, and its source gave only some of the parts: it may be too low.",
)
# A window that runs up to the present always cuts a sample, which casts no doubt on the data.
_UP_TO_NOW_S = 120
_USUAL_STEPS_S = (60, 300, 900, 1800, 3600, 86400)


@dataclass(frozen=True, eq=False)
class Inspection:
    name: str
    kind: SeriesKind
    window: Window  # with the usable samples only
    implausible: Mask
    faults: dict[str, int]
    unreported: bool
    extent: Extent | None

    @property
    def samples(self) -> Samples:
        return self.window.samples

    @property
    def usual_step_s(self) -> int:
        mean_s = self.extent.covered_s / self.extent.samples if self.extent else 3600
        return min(_USUAL_STEPS_S, key=lambda step_s: abs(np.log(step_s / mean_s)))

    def flags(self) -> list[Remark]:
        found = [Remark(code=code, text=_FAULTS[code][1]) for code in self.faults]
        return [*found, _PARTIAL_SUM] if self.window.partial else found

    def fault_counts(self, frame: Frame) -> list[Measure]:
        return [
            frame.over(f"{code}_samples", f"{_FAULTS[code][0]} samples of {self.kind.label}", count)
            for code, count in self.faults.items()
        ]

    def stored_period(self, frame: Frame) -> list[Measure]:
        if not self.extent:
            return []
        label = f"All stored samples of {self.kind.label}"
        return [frame.spanning(self.extent).over("stored_samples", label, self.extent.samples)]


def inspect(
    name: str, kind: SeriesKind, context: Window, extent: Extent | None, frame: Frame
) -> Inspection:
    """`context` reaches beyond the window on both sides. Its rows are not taken on trust."""
    given = context.samples
    if not known_ahead(name):
        given = given[given.starts_s <= frame.now_s]
    inside = (given.ends_s > frame.start_s) & (given.starts_s < frame.end_s)
    non_finite = ~np.isfinite(given.values)
    repeated = np.zeros(len(given), np.bool_)
    repeated[1:] = given.starts_s[1:] < np.maximum.accumulate(given.ends_s)[:-1]

    usable = ~non_finite & ~repeated
    implausible = plausibility.implausible(name, given[usable], frame.bidding_zone)[inside[usable]]
    samples = given[usable & inside]
    cut = (samples.starts_s < frame.start_s) | (samples.ends_s > frame.end_s)
    faulty = {
        "non_finite": non_finite & inside,
        "repeated": repeated & inside,
        "implausible": implausible,
        "out_of_window": cut & (abs(frame.end_s - frame.now_s) > _UP_TO_NOW_S),
    }
    whole = np.array([frame.start_s]), np.array([frame.end_s])
    return Inspection(
        name=name,
        kind=kind,
        window=replace(context, samples=samples),
        implausible=implausible,
        faults={code: int(mask.sum()) for code, mask in faulty.items() if mask.any()},
        unreported=bool(listings.unreported(context.listings, *whole)[0]),
        extent=extent,
    )
