"""From tracks to series: repeats merged, overlaps settled, parts summed and gaps counted."""

from collections import defaultdict

import numpy as np

from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.measurement_files import limits, units
from gridwarden_twin.measurement_files.contents import (
    Integers,
    MeasurementFile,
    NoDataError,
    Series,
    Skipped,
    as_datetime,
)
from gridwarden_twin.measurement_files.tracks import Reading, Track, joined, unnumbered
from gridwarden_twin.measurement_files.wording import listed


def assemble(reading: Reading) -> MeasurementFile:
    by_series: dict[str, list[Track]] = defaultdict(list)
    for track in reading.tracks:
        by_series[track.target.series].append(track)
    limits.at_most(limits.MAX_SERIES, len(by_series), "series")
    skipped = list(reading.skipped)
    series, unreported = [], []
    for name, tracks in sorted(by_series.items()):
        if not any(map(_has_values, tracks)):
            unreported.append(name)
        elif found := _series(name, tracks, skipped):
            series.append(found)
    skipped = list(dict.fromkeys(skipped))
    if not series:
        reasons = "".join(f" Skipped {item.what}: {item.why}." for item in skipped[:3])
        raise NoDataError(f"the file holds no values to import.{reasons}")
    return MeasurementFile(
        kind=reading.kind,
        series=tuple(series),
        start=as_datetime(min(track.starts_s.min() for track in reading.tracks)),
        end=as_datetime(max(track.ends_s.max() for track in reading.tracks)),
        unreported=tuple(unreported),
        skipped=tuple(skipped),
    )


def _has_values(track: Track) -> bool:
    return not np.isnan(track.values).all()


def _series(name: str, tracks: list[Track], skipped: list[Skipped]) -> Series | None:
    areas = sorted({track.target.zones for track in tracks})
    if len(areas) > 1:
        raise InvalidInputError(
            f"the file has {name} for several areas ({listed('/'.join(area) for area in areas)}). "
            "Export one area at a time."
        )
    parts = {}
    for part in sorted({track.target.part for track in tracks}):
        pieces = [track for track in tracks if track.target.part == part]
        if any(map(_has_values, pieces)):
            parts[part] = _disjoint(_plausible(joined(pieces)), skipped)
        else:
            skipped.append(Skipped(f"the {part} part of {name}", "it has no value in this file"))
    total = _sum(list(parts.values()))
    known = ~np.isnan(total.values)
    if not known.any():
        skipped.append(Skipped(name, "its parts never have a value at the same time"))
        return None
    holes_s = total.starts_s[1:] - total.ends_s[:-1]
    return Series(
        name=name,
        starts=total.starts_s[known].astype("datetime64[s]"),
        lengths_s=total.lengths_s[known],
        values=total.values[known],
        gaps=int((~known).sum() + np.ceil(holes_s / total.lengths_s[:-1]).sum()),
        parts=tuple(filter(None, parts)),
        zones=areas[0],
    )


def _plausible(track: Track) -> Track:
    low, high = units.plausible_range(track.target.series)
    outside = (track.values < low) | (track.values > high)
    if outside.any():
        at, unit = outside.argmax(), units.unit_of(track.target.series)
        raise track.fault(
            at,
            f"is {track.values[at]:.10g} {unit}, outside {low:,} to {high:,}. "
            + (
                "Check the value, or give its unit with --unit."
                if np.isfinite(track.values[at])
                else "Correct it, or leave it empty."
            ),
        )
    return track


def _disjoint(track: Track, skipped: list[Skipped]) -> Track:
    """Where samples overlap, a value wins over a gap, and then the finer one over the coarser."""
    if (track.starts_s[1:] >= track.ends_s[:-1]).all():
        return track
    ranks = track.lengths_s + np.isnan(track.values) * track.lengths_s.max()
    kept, *layers = [_without_repeats(track.take(ranks == rank)) for rank in np.unique(ranks)]
    for layer in layers:
        before = _latest_start(kept, layer.ends_s - 1)
        covered = (before >= 0) & (kept.ends_s[before] > layer.starts_s)
        if covered.any() and _has_values(layer):
            what = f"{covered.sum()} {layer.lengths_s[0] // 60}-minute samples"
            why = "the file also has finer samples for those times"
            skipped.append(Skipped(f"{what} of {track.target.series}", why))
        kept = joined([kept, layer.take(~covered)])
    return kept


def _without_repeats(track: Track) -> Track:
    overlaps = track.starts_s[1:] < track.ends_s[:-1]
    differs = (np.diff(track.starts_s) > 0) | (track.values[1:] != track.values[:-1])
    if _has_values(track) and (overlaps & differs).any():
        at = (overlaps & differs).argmax()
        raise track.fault(
            at + 1,
            f"is given twice, as {track.values[at]:.10g} and as {track.values[at + 1]:.10g}. "
            "Remove one of them, or check the time zone.",
        )
    return track.take(np.append(True, ~overlaps))


def _latest_start(track: Track, instants_s: Integers) -> Integers:
    """For each instant, the last sample that has started by then, or -1."""
    return np.searchsorted(track.starts_s, instants_s, "right") - 1


def _sum(parts: list[Track]) -> Track:
    """On the finest intervals among the parts, and missing wherever one of them is."""
    if len(parts) == 1:
        return parts[0]
    edges = np.sort(np.concatenate([np.append(part.starts_s, part.ends_s) for part in parts]))
    edges = edges[np.append(True, np.diff(edges) > 0)]
    starts_s = edges[:-1]
    total = np.zeros(len(starts_s))
    is_listed = np.zeros(len(starts_s), dtype=np.bool_)
    for part in parts:
        at = _latest_start(part, starts_s)
        covers = (at >= 0) & (part.ends_s[at] > starts_s)
        total += np.where(covers, part.values[at], np.nan)
        is_listed |= covers
    return unnumbered(parts[0].target, starts_s, np.diff(edges), units.tidy(total)).take(is_listed)
