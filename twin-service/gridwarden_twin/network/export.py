"""The exact case that the twin solves, for a planner's own tools."""

from datetime import datetime

from pandapower import pandapowerNet

from gridwarden_contracts.summaries import Summary
from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.handlers import Resources
from gridwarden_twin.network.ties import EMBEDDED
from gridwarden_twin.operating_points.measured import measured_point
from gridwarden_twin.solver import Branch
from gridwarden_twin.solver.branches import BRANCH_KINDS


async def export_case(
    resources: Resources, time: datetime | None
) -> tuple[pandapowerNet, list[str]]:
    """The case at a time, or else with the network's stored values, and any doubts about it."""
    grid, doubts = resources.grid, []
    injections = grid.solver.stored_injections
    if time:
        measured = await measured_point(resources, time)
        if isinstance(measured, Summary):
            raise _refusal(measured)
        injections = measured.point.injections
        doubts = [flag.text for flag in measured.summary.flags]
        doubts += ["The operating point comes from sample data."] * measured.summary.sample_data
    net, screened = grid.solver.network_at(injections), set(grid.solver.n1_outages)
    net.sgen = net.sgen[~(net.sgen["name"].isin([EMBEDDED]) & net.sgen["p_mw"].eq(0))]
    for kind in BRANCH_KINDS:
        net[kind]["n1"] = [Branch(kind, index) in screened for index in net[kind].index]
    return net, doubts


def _refusal(summary: Summary) -> InvalidInputError:
    reason, cause = summary.unavailable, summary.measures[0]
    named = f"{cause.label}: {cause.element or cause.value}."
    return InvalidInputError(f"{reason.text} {named}" if reason else named)
