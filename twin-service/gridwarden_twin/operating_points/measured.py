"""The operating point of a time, with all that a reply must say about it, or why there is none."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from gridwarden_contracts.summaries import Measure, Remark, Summary
from gridwarden_twin.handlers import Resources
from gridwarden_twin.measurements import MeasurementStore
from gridwarden_twin.operating_points.allocation import LOAD, Allocation, OperatingPoint
from gridwarden_twin.operating_points.readings import Readings, latest_complete, read_at

# A time this near the clock is a question about the present.
NEAR_NOW = timedelta(hours=3)
# Multiples of the load stored in the network, outside which no grid operates.
LOWEST_LOAD, HIGHEST_POWER, LOWEST_GENERATION = 0.1, 4.0, -0.02
LARGE_REMAINDER_SHARE = 0.6

_INCOMPLETE = Remark(
    code="incomplete_operating_point",
    text="Measurements are missing for that time, so the grid was not solved.",
)
_IMPLAUSIBLE = Remark(
    code="implausible_measurement",
    text="A measurement is implausible for this network, so the grid was not solved. If the series "
    "describe a system of another size, set the scale in a mapping file.",
)
_FLAGS = {
    "unreported_series": "The source does not report every fuel. What it leaves out is not "
    "dispatched, and is part of the remainder.",
    "doubtful_series": "A measurement looks implausible beside the samples around it. It was used "
    "as it is, so check it before you rely on this result.",
    "partial_series": "A generation series holds only some of its parts.",
    "above_capacity": "Measured output exceeds the capacity of the modelled plants, which carry "
    "all of it regardless.",
    "large_remainder": "Measured generation is far from the load, so the result rests largely on "
    "how the remainder is shared.",
    "scaled_series": "The measurements were scaled to the size of the network.",
}


@dataclass(frozen=True)
class MeasuredPoint:
    readings: Readings
    point: OperatingPoint
    # The measures, flags and sources that go with any study of this point.
    summary: Summary


async def measured_point(resources: Resources, time: datetime) -> MeasuredPoint | Summary:
    """Gives an `unavailable` summary where the measurements do not allow a power flow."""
    store, allocation = MeasurementStore(resources.database), resources.grid.allocation
    readings = await read_at(resources, time)
    sample_data, now = await store.holds_sample_data(), resources.clock()
    if readings.missing:
        measures = [_naming("missing_series", "Missing series", readings.missing, time)]
        if latest := await latest_complete(store, allocation, time):
            label = "Load at the latest earlier time with complete data"
            load_mw = (await store.at([LOAD], latest)).values[LOAD]
            measures += [
                _power("latest_complete", label, load_mw, latest),
                *_age(time, latest, now),
            ]
        else:
            measures += await _first_load(store, time)
        return Summary(measures=tuple(measures), unavailable=_INCOMPLETE, sample_data=sample_data)
    if implausible := _implausible(allocation, readings):
        return Summary(
            measures=implausible,
            unavailable=_IMPLAUSIBLE,
            sources=readings.sources,
            sample_data=sample_data,
        )
    point = allocation.at(readings.values_mw)
    doubts = _doubts(allocation, readings, point)
    oldest = min(start for start, _ in readings.intervals.values())
    summary = Summary(
        measures=(*_balance(allocation, readings, point), *_age(time, oldest, now), *doubts),
        flags=tuple(Remark(code=doubt.name, text=_FLAGS[doubt.name]) for doubt in doubts),
        sources=readings.sources,
        sample_data=sample_data,
    )
    return MeasuredPoint(readings, point, summary)


async def _first_load(store: MeasurementStore, asked: datetime) -> list[Measure]:
    """Tells whoever asks about a time before the data where it begins."""
    extent = (await store.extents()).get(LOAD)
    if extent is None or extent.start <= asked:
        return []
    load_mw = (await store.at([LOAD], extent.start)).values.get(LOAD)
    label = "Earliest stored load"
    return [] if load_mw is None else [_power("first_load", label, load_mw, extent.start)]


def _power(name: str, label: str, value_mw: float, time: datetime) -> Measure:
    return Measure(name=name, label=label, value=round(value_mw, 1), unit="MW", time=time)


def _naming(name: str, label: str, series: Iterable[str], time: datetime) -> Measure:
    return Measure(name=name, label=label, value=", ".join(series), time=time)


def _age(asked: datetime, data: datetime, now: datetime) -> list[Measure]:
    if abs(asked - now) > NEAR_NOW or data > now:
        return []
    minutes = int((now - data).total_seconds() // 60)
    label = "Age of the measurements, from the start of their interval"
    return [Measure(name="data_age", label=label, value=minutes, unit="minutes", time=now)]


def _implausible(allocation: Allocation, readings: Readings) -> tuple[Measure, ...]:
    def plausible(name: str, value_mw: float) -> bool:
        if allocation.stored_load_mw <= 0:
            return name != LOAD or value_mw > 0
        lowest = LOWEST_LOAD if name == LOAD else LOWEST_GENERATION
        return lowest <= value_mw * allocation.scale / allocation.stored_load_mw <= HIGHEST_POWER

    wrong = [(name, mw) for name, mw in readings.values_mw.items() if not plausible(name, mw)]
    return tuple(
        _power(f"implausible_{rank}", "Implausible measurement", mw, readings.time).model_copy(
            update={"element": name}
        )
        for rank, (name, mw) in enumerate(wrong, 1)
    )


def _balance(allocation: Allocation, readings: Readings, point: OperatingPoint) -> list[Measure]:
    scaled = "Measured" if allocation.scale == 1 else "Scaled"
    start, end = readings.intervals[LOAD]
    load = _power("load", f"{scaled} load", point.load_mw, start).model_copy(update={"until": end})
    if not allocation.generation_shares:
        return [load]
    return [
        load,
        _power("generation", f"{scaled} generation", point.generation_mw, readings.time),
        _power(
            "remainder",
            "Remainder of load over generation, taken as net import",
            point.remainder_mw,
            readings.time,
        ),
    ]


def _doubts(allocation: Allocation, readings: Readings, point: OperatingPoint) -> list[Measure]:
    """Each is named after the flag that it raises."""
    above = [
        name
        for name, capacity_mw in allocation.capacity_mw.items()
        if readings.values_mw.get(name, 0) * allocation.scale > capacity_mw
    ]
    named = (
        ("unreported_series", "Unreported and left out", readings.unreported),
        ("doubtful_series", "Series with a doubtful value", readings.doubtful),
        ("partial_series", "Series with only some of their parts", readings.partial),
        ("above_capacity", "Output above the modelled capacity", above),
    )
    doubts = [
        _naming(name, label, series, readings.time) for name, label, series in named if series
    ]
    share = abs(point.remainder_mw) / point.load_mw
    if allocation.generation_shares and share > LARGE_REMAINDER_SHARE:
        label = "Remainder as a share of the load"
        doubts.append(
            Measure(
                name="large_remainder",
                label=label,
                value=round(100 * share),
                unit="%",
                time=readings.time,
            )
        )
    if allocation.scale != 1:
        label = "Scale applied to the measurements"
        doubts.append(
            Measure(
                name="scaled_series", label=label, value=round(100 * allocation.scale, 4), unit="%"
            )
        )
    return doubts
