"""The handlers of list_series, get_timeseries and compare_series."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from gridwarden_contracts.series import describe
from gridwarden_contracts.tools.measurements import CompareSeries, GetTimeseries, ListSeries
from gridwarden_contracts.twin import Outcome
from gridwarden_runtime.errors import NotFoundError
from gridwarden_twin.handlers import Resources
from gridwarden_twin.measurements.samples import seconds
from gridwarden_twin.measurements.store import MeasurementStore
from gridwarden_twin.measurements.summaries.comparison import compare
from gridwarden_twin.measurements.summaries.frame import Frame
from gridwarden_twin.measurements.summaries.inspection import Inspection, inspect
from gridwarden_twin.measurements.summaries.inventory import take_stock
from gridwarden_twin.measurements.summaries.plausibility import CONTEXT_S
from gridwarden_twin.measurements.summaries.timeseries import summarise


async def list_series(resources: Resources, _args: ListSeries) -> Outcome:
    extents = await MeasurementStore(resources.database).extents()
    now = resources.clock()
    return await _marked(resources, take_stock(extents.values(), _frame(resources, now, now)))


async def get_timeseries(resources: Resources, args: GetTimeseries) -> Outcome:
    frame = _frame(resources, args.start, args.end)
    [series] = await _inspected(resources, [args.series], args, frame)
    return await _marked(resources, await resources.compute(summarise, series, frame))


async def compare_series(resources: Resources, args: CompareSeries) -> Outcome:
    frame = _frame(resources, args.start, args.end)
    series, reference = await _inspected(resources, [args.series, args.reference], args, frame)
    return await _marked(resources, await resources.compute(compare, series, reference, frame))


def _frame(resources: Resources, start: datetime, end: datetime) -> Frame:
    settings, now = resources.settings, resources.clock()
    return Frame(
        seconds(start), seconds(end), seconds(now), settings.timezone, settings.bidding_zone
    )


async def _inspected(
    resources: Resources, names: Sequence[str], args: GetTimeseries, frame: Frame
) -> list[Inspection]:
    store, context = MeasurementStore(resources.database), timedelta(seconds=CONTEXT_S)
    windows = await store.windows(names, args.start - context, args.end + context)
    extents = await store.extents()
    inspected = []
    for name in names:
        if (kind := describe(name)) is None:
            raise NotFoundError("There is no series of that name.", code="unknown_series")
        inspected.append(
            await resources.compute(inspect, name, kind, windows[name], extents.get(name), frame)
        )
    return inspected


async def _marked(resources: Resources, outcome: Outcome) -> Outcome:
    sample_data = await MeasurementStore(resources.database).holds_sample_data()
    summary = outcome.summary.model_copy(update={"sample_data": sample_data})
    return Outcome(summary=summary, result=outcome.result)
