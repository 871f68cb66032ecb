"""From what a clock showed to UTC intervals, across clock changes."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo

import numpy as np
import pyarrow.compute as pc

from gridwarden_contracts.times import occurrences
from gridwarden_twin.measurement_files.contents import Integers, Mask, Skipped, Values
from gridwarden_twin.measurement_files.sheets.sheet import as_mask
from gridwarden_twin.measurement_files.tables.stamps import DAY_S, Stamps
from gridwarden_twin.measurement_files.tables.table import Column

HOUR_S = 3600
# So many equal steps in a row are a resolution. Fewer could be missing rows.
_STEADY_STEPS = 6
_DAY = timedelta(days=1)
_EPOCH = datetime.fromtimestamp(0, UTC).replace(tzinfo=None)


@dataclass(frozen=True, eq=False)
class Timeline:
    rows: Integers  # those that could be placed, as indexes into the column
    starts_s: Integers
    lengths_s: Integers
    skipped: tuple[Skipped, ...]


def place(
    column: Column, starts: Stamps, ends: Stamps | None, zone: tzinfo | None, has_value: Mask
) -> Timeline:
    """Places the rows of one series, or of several side by side."""
    first, second = _candidates(column, starts, zone)
    never = np.isnan(first)
    if (never & has_value).any():
        raise column.fault(
            (never & has_value).argmax(),
            f"does not exist in {zone}, where the clocks went forward, yet it has a value. "
            "Check the time zone.",
        )
    instants = _choose(starts.walls_s, first, second)
    skipped = tuple(
        Skipped(
            f"the value for {_wall(starts.walls_s[row]):%Y-%m-%d %H:%M}",
            f"that time occurs twice in {zone}, and the file does not show which is meant",
        )
        for row in np.flatnonzero(np.isnan(instants) & has_value)
    )
    rows = np.flatnonzero(~np.isnan(instants))
    if not len(rows):
        raise column.fault(0, f"is not one instant in {zone}. Write its offset.")
    if ends is None:
        lengths = _steps(column, instants[rows].astype(np.int64), rows)
        _check_are_starts(column, starts.walls_s[rows], lengths, rows)
    else:
        lengths = _stated_lengths(column, starts, ends, instants, zone)[rows]
    uneven = (lengths <= 0) | (HOUR_S % np.maximum(lengths, 1) > 0)
    if uneven.any():
        raise column.fault(
            rows[uneven.argmax()],
            f"starts an interval of {lengths[uneven.argmax()] / 60:g} minutes. Samples must be "
            "evenly spaced, an hour or a whole fraction of an hour long, each with its date and "
            "time of day.",
        )
    return Timeline(rows, instants[rows].astype(np.int64), lengths, skipped)


def _check_are_starts(
    column: Column, walls_s: Integers, lengths_s: Integers, rows: Integers
) -> None:
    """Nothing longer than a minute starts at 24:00 or at 00:59."""
    last_minute = (walls_s % HOUR_S >= HOUR_S - 60) & (lengths_s > 60)
    day_end = as_mask(pc.match_substring_regex(column.cells, "[ T]24:00"))[rows]
    if (ending := last_minute | day_end).any():
        raise column.fault(
            rows[ending.argmax()],
            "looks like the end of an interval. Stamp each row with the start of its interval.",
        )


def _wall(seconds: np.integer) -> datetime:
    return _EPOCH + timedelta(seconds=int(seconds))


def _candidates(column: Column, stamps: Stamps, zone: tzinfo | None) -> tuple[Values, Values]:
    """The first and last instant that each stamp can mean. NaN if the clock never showed it."""
    stated = stamps.walls_s - stamps.offsets_s
    unstated = np.isnan(stated)
    if zone is None:
        if unstated.any():
            raise column.fault(
                unstated.argmax(),
                "has no time zone. Name it with --timezone, as in --timezone Europe/Athens.",
            )
        return stated, stated
    first, second = _on_clock(stamps.walls_s, zone)
    contradicted = ~unstated & (stated != first) & (stated != second)
    if stamps.zones and contradicted.any():
        raise column.fault(
            contradicted.argmax(),
            f"names a clock that {zone} did not keep then. Write its offset, as in 14:00+01:00.",
        )
    return np.where(unstated, first, stated), np.where(unstated, second, stated)


def _on_clock(walls_s: Integers, zone: tzinfo) -> tuple[Values, Values]:
    days, day_of = np.unique(walls_s // DAY_S, return_inverse=True)
    midnights = (days * DAY_S).astype("datetime64[s]").tolist()
    morning = _offsets_s(midnights, zone)
    night = _offsets_s([(midnight + _DAY).replace(fold=1) for midnight in midnights], zone)
    first = walls_s - morning[day_of]
    second = first.copy()
    for row in np.flatnonzero((morning != night)[day_of]):
        found = [instant.timestamp() for instant in occurrences(_wall(walls_s[row]), zone)]
        first[row], second[row] = (found[0], found[-1]) if found else (np.nan, np.nan)
    return first, second


def _offsets_s(walls: list[datetime], zone: tzinfo) -> Values:
    return np.array([(zone.utcoffset(wall) or timedelta()).total_seconds() for wall in walls])


def _choose(walls_s: Integers, first: Values, second: Values) -> Values:
    """A repeated time is told by the order of its two rows. NaN where that cannot be done."""
    twice = first < second
    instants = np.where(twice, np.nan, first)
    days = walls_s // DAY_S
    for day in np.unique(days[twice]):
        steps = np.diff(walls_s[(days == day) & ~twice])
        rows = np.flatnonzero((days == day) & twice)
        if (steps < 0).any():
            if (steps > 0).any():
                continue
            rows = rows[::-1]
        for wall in np.unique(walls_s[rows]):
            if len(pair := rows[walls_s[rows] == wall]) == 2:
                instants[pair] = first[pair[0]], second[pair[1]]
    return instants


def _stated_lengths(
    column: Column, starts: Stamps, ends: Stamps, instants: Values, zone: tzinfo | None
) -> Integers:
    """The clock's own difference, unless the clock changed in between."""
    lengths = ends.walls_s - starts.walls_s
    rows = np.flatnonzero(((lengths <= 0) | (lengths > HOUR_S)) & ~np.isnan(instants))
    if len(rows):
        on_clock = _on_clock(ends.walls_s[rows], zone)[1] if zone else np.nan
        stated = (ends.walls_s - ends.offsets_s)[rows]
        # An offset on the end alone is ENTSO-E's name for the whole clock, summer time included.
        real = (
            np.where(np.isnan(stated + starts.offsets_s[rows]), on_clock, stated) - instants[rows]
        )
        if np.isnan(real).any():
            raise column.fault(rows[np.isnan(real).argmax()], "ends at no known instant.")
        lengths[rows] = real
    return lengths


def _steps(column: Column, starts_s: Integers, rows: Integers) -> Integers:
    """Each sample lasts as long as the resolution around it, which may change within a table."""
    ordered, position = np.unique(starts_s, return_inverse=True)
    steps = np.diff(ordered)
    if not len(steps):
        raise column.fault(
            rows[0],
            "is the only time, so its length is unknown. Give each row its time of day, as in "
            "14:00, or write it as 'start - end'.",
        )
    run_starts = np.flatnonzero(np.diff(steps, prepend=0))
    is_steady = np.diff(run_starts, append=len(steps)) >= _STEADY_STEPS
    steady = run_starts[is_steady & (steps[run_starts] <= HOUR_S)]
    if not len(steady):
        return np.full(len(starts_s), steps.min())
    latest = np.maximum(np.searchsorted(steady, np.arange(len(steps)), "right") - 1, 0)
    lengths = np.minimum(steps[steady[latest]], steps)
    return np.append(lengths, lengths[-1])[position]
