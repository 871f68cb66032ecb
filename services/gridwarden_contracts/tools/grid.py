"""Tools over the network model."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from gridwarden_contracts.base import Frozen
from gridwarden_contracts.tools.declaration import Arguments, Instant, Tool

MAX_OUTAGES = 50

LineNumber = Annotated[int, Field(strict=True, ge=0, lt=2**31)]


class GetTopology(Arguments):
    element: Literal["summary", "bus", "line", "transformer", "generator", "load"] = Field(
        title="Element"
    )
    name: str | None = Field(
        default=None,
        strict=True,
        min_length=1,
        max_length=200,
        title="Name",
        description="An element's name or number, or the name of a station it connects to.",
    )


class SimulateSnapshot(Arguments):
    datetime: Instant = Field(title="Time")


class SimulateWithLineOutages(SimulateSnapshot):
    # Sorted, so that one set of lines is one call.
    out_of_service_lines: Annotated[
        list[LineNumber],
        Field(min_length=1, max_length=MAX_OUTAGES, title="Lines out of service"),
        AfterValidator(lambda lines: sorted(set(lines))),
    ]


class Topology(Frozen):
    pass


class Snapshot(Frozen):
    pass


class OutageStudy(Frozen):
    pass


class Screening(Frozen):
    pass


GET_TOPOLOGY = Tool(
    "get_topology",
    "Describe the network model: element counts, or its buses, lines, transformers, generators "
    "or loads.",
    GetTopology,
    Topology,
)
SIMULATE_SNAPSHOT = Tool(
    "simulate_snapshot",
    "Power flow of the intact grid at one time: voltages, loadings and violations.",
    SimulateSnapshot,
    Snapshot,
)
SIMULATE_WITH_LINE_OUTAGES = Tool(
    "simulate_with_line_outages",
    "Power flow at one time with the given lines out of service, before and after.",
    SimulateWithLineOutages,
    OutageStudy,
    stores="the study, and a notification for each violation it finds",
)
SCREEN_N1 = Tool(
    "screen_n1",
    "N-1 security at one time: every single line and transformer outage, ranked by severity.",
    SimulateSnapshot,
    Screening,
)
