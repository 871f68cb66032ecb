"""A request as far as it is known. A follow-up or an answer is laid over one."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from gridwarden_contracts.reading import Step
from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.phrases.elements import Network
from gridwarden_governance.reading.times.dates import Days
from gridwarden_governance.reading.times.timeline import Timeline
from gridwarden_governance.reading.times.when import When

SERIES_TOOLS = ("get_timeseries", "compare_series")
STUDY_TOOLS = ("simulate_snapshot", "screen_n1", "simulate_with_line_outages")
# "run_forecast" stands for either, until the operator says which.
FORECAST_TOOLS = ("run_load_forecast", "run_security_forecast", "run_forecast")
NOTIFICATION_TOOLS = ("list_notifications", "get_notification")


class Setting(NamedTuple):
    """What one message is read against."""

    timeline: Timeline
    series: tuple[str, ...]
    network: Network
    notes: Notes


class Quantity(NamedTuple):
    # The name of the measured series, or "wind", "generation", "flow" or "" while that is open.
    source: str
    forecast: bool = False

    @classmethod
    def of(cls, series: str) -> "Quantity":
        family, _, member = series.partition(".")
        if family == "generation_forecast":
            return cls("generation" if member == "total" else f"generation.{member}", True)
        return cls("load.actual", True) if series == "load.forecast" else cls(series)


@dataclass(frozen=True)
class Draft:
    tool: str = ""
    when: When = field(default_factory=When)
    quantities: tuple[Quantity, ...] = ()
    asks: tuple[str, ...] = ()
    lines: tuple[int, ...] = ()
    # Sets of parallel lines, from each of which the operator has yet to choose.
    circuits: tuple[tuple[int, ...], ...] = ()
    # Each kind of element to describe, with a name or number or none.
    elements: tuple[tuple[str, str | None], ...] = ()
    count: int | None = None
    ids: tuple[int, ...] = ()
    # The time was not said, and "now" was taken for it.
    assumes_now: bool = False

    @classmethod
    def of(cls, step: Step, zone: ZoneInfo) -> "Draft":
        args: dict[str, Any] = step.args
        when = When()
        if "start" in args:
            start, end = (datetime.fromisoformat(args[edge]) for edge in ("start", "end"))
            when = When.over(start, end, zone)
        elif "datetime" in args:
            when = When.at(datetime.fromisoformat(args["datetime"]), zone)
        elif "day" in args:
            when = When(Days(date.fromisoformat(args["day"]), date.fromisoformat(args["day"])))
        return cls(
            tool=step.tool,
            when=When(now=True) if step.asks == ("latest",) else when,
            quantities=tuple(Quantity.of(args[k]) for k in ("series", "reference") if k in args),
            asks=() if step.asks == ("latest",) else step.asks,
            lines=tuple(args.get("out_of_service_lines", ())),
            elements=((args["element"], args.get("name")),) if "element" in args else (),
            count=args.get("count"),
            ids=(args["id"],) if "id" in args else (),
        )

    @property
    def family(self) -> str:
        if self.tool in SERIES_TOOLS or self.tool == "run_load_forecast":
            return "series"
        if self.tool in NOTIFICATION_TOOLS:
            return "notifications"
        return {"get_topology": "network", "list_series": "catalogue"}.get(self.tool, "study")
