"""simulate_snapshot, simulate_with_line_outages and screen_n1."""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import BaseModel, JsonValue

from gridwarden_contracts.summaries import Measure, Remark, Summary
from gridwarden_contracts.tools import grid as contract
from gridwarden_contracts.tools.grid import SimulateSnapshot, SimulateWithLineOutages
from gridwarden_contracts.twin import Outcome
from gridwarden_runtime.errors import NotFoundError
from gridwarden_twin.contingencies import measures, security
from gridwarden_twin.contingencies.findings import outage_findings
from gridwarden_twin.contingencies.measures import Sheet
from gridwarden_twin.contingencies.ranking import rank_outages
from gridwarden_twin.contingencies.states import grid_state
from gridwarden_twin.handlers import Effect, Resources
from gridwarden_twin.network.elements import Element
from gridwarden_twin.network.grid import Grid
from gridwarden_twin.operating_points.measured import MeasuredPoint, measured_point
from gridwarden_twin.operating_points.readings import read_at
from gridwarden_twin.solver import Branch

_BASE_DIVERGED = Remark(
    code="not_converged",
    text="The power flow of the intact grid did not converge, so its state is unavailable. "
    "That does not mean that it is free of violations.",
)
_OUTAGE_DIVERGED = Remark(
    code="not_converged",
    text="With those lines out the power flow did not converge, so the state after the outage is "
    "unavailable. Treat the outage as insecure.",
)
# By the name of the measure that raises each.
_FLAGS = {
    "unrated_branches": "Some branches have no rating, so an overload on them would go unseen.",
    "already_out": "The network model already has a requested line out of service.",
}


async def simulate_snapshot(resources: Resources, args: SimulateSnapshot) -> Outcome:
    measured = await measured_point(resources, args.datetime)
    if isinstance(measured, Summary):
        return Outcome(summary=measured)
    return await resources.compute(_snapshot, resources.grid, measured)


async def screen_n1(resources: Resources, args: SimulateSnapshot) -> Outcome:
    measured = await measured_point(resources, args.datetime)
    if isinstance(measured, Summary):
        return Outcome(summary=measured)
    deadline_s = resources.settings.solver_deadline_s
    return await resources.compute(_screen, resources.grid, measured, deadline_s)


async def simulate_with_line_outages(resources: Resources, args: SimulateWithLineOutages) -> Effect:
    lines = {line.number: line for line in resources.grid.elements["line"]}
    if not lines.keys() >= set(args.out_of_service_lines):
        raise NotFoundError("The network has no line with that number.", code="unknown_element")
    measured = await measured_point(resources, args.datetime)
    if isinstance(measured, Summary):
        return Effect(Outcome(summary=measured))
    outages = [lines[number] for number in args.out_of_service_lines]
    return await resources.compute(_outage_study, resources.grid, measured, outages)


async def outage_study_inputs(resources: Resources, args: SimulateWithLineOutages) -> JsonValue:
    readings = await read_at(resources, args.datetime)
    return {"values": dict(readings.values_mw), "missing": list(readings.missing)}


def _snapshot(grid: Grid, measured: MeasuredPoint) -> Outcome:
    flow = grid.solver.solve(measured.point.injections)
    if not flow.converged:
        return _outcome(grid, measured, [flow.solver], [], _BASE_DIVERGED)
    state, sheet = grid_state(grid, flow), Sheet(measured.readings.time)
    measures.add_headline(sheet, grid, flow, state)
    measures.add_details(sheet, grid, flow, state)
    result = contract.Snapshot(**_simulation(grid, measured), state=state)
    return _outcome(grid, measured, [flow.solver], sheet.measures, result)


def _outage_study(grid: Grid, measured: MeasuredPoint, outages: Sequence[Element]) -> Effect:
    time, injections = measured.readings.time, measured.point.injections
    base = grid.solver.solve(injections)
    if not base.converged:
        return Effect(_outcome(grid, measured, [base.solver], [], _BASE_DIVERGED))
    flow = grid.solver.solve(injections, [Branch("line", line.index) for line in outages])
    solvers, before = [base.solver, flow.solver], grid_state(grid, base)

    sheet = Sheet(time)
    names = measures.listing([str(line) for line in outages])
    sheet.add("lines_out", "Lines taken out of service", len(outages), "lines", names)
    if idle := [str(line) for line in outages if not line.in_service]:
        sheet.add("already_out", "Lines already out", len(idle), "lines", measures.listing(idle))
    earlier = Sheet(time, "{}_before", " before the outage")
    measures.add_headline(earlier, grid, base, before)
    if not flow.converged:
        known = sheet.measures + earlier.measures
        outcome = _outcome(grid, measured, solvers, known, _OUTAGE_DIVERGED)
        return Effect(outcome, outage_findings(time, outages, None))

    after = grid_state(grid, flow, base)
    later = Sheet(time, label_suffix=" after the outage", measures=sheet.measures)
    measures.add_headline(later, grid, flow, after)
    measures.add_details(later, grid, flow, after, outages)
    result = contract.OutageStudy(
        **_simulation(grid, measured),
        outages=tuple(line.ref for line in outages),
        before=before,
        after=after,
    )
    outcome = _outcome(grid, measured, solvers, sheet.measures + earlier.measures, result)
    return Effect(outcome, outage_findings(time, outages, after))


def _screen(grid: Grid, measured: MeasuredPoint, deadline_s: float) -> Outcome:
    screening = grid.solver.screen(measured.point.injections, deadline_s=deadline_s)
    if not screening.base.converged:
        return _outcome(grid, measured, [screening.solver], [], _BASE_DIVERGED)
    base, ranked = grid_state(grid, screening.base), rank_outages(grid, screening)
    sheet = Sheet(measured.readings.time)
    measures.add_screening(sheet, grid, screening, ranked)
    measures.add_assessed(sheet, grid, screening.base)
    intact = Sheet(sheet.time, "base_{}", " in the intact grid", sheet.measures)
    measures.add_headline(intact, grid, screening.base, base)
    measures.add_violations(intact, base.violations)
    result = contract.Screening(
        **_simulation(grid, measured),
        secure=security.is_secure(screening, grid.limits),
        base=base,
        outages=ranked,
    )
    solvers = [screening.solver, *(each.solver for each in ranked)]
    return _outcome(grid, measured, solvers, sheet.measures, result)


def _simulation(grid: Grid, measured: MeasuredPoint) -> dict[str, Any]:
    return {
        "time": measured.readings.time,
        "network_hash": grid.hash,
        "measurements_mw": measured.readings.values_mw,
        "scale": grid.allocation.scale,
        "remainder_mw": round(measured.point.remainder_mw, 1),
    }


def _outcome(
    grid: Grid,
    measured: MeasuredPoint,
    solvers: Iterable[str],
    found: Sequence[Measure],
    result: BaseModel | Remark,
) -> Outcome:
    """A remark in place of the result says why there is none."""
    about_data = measured.summary
    flags = [Remark(code=m.name, text=_FLAGS[m.name]) for m in found if m.name in _FLAGS]
    solved_by = f"solver {' and '.join(dict.fromkeys(solvers))}"
    summary = Summary(
        measures=(*found, *about_data.measures),
        flags=(*about_data.flags, *flags),
        unavailable=result if isinstance(result, Remark) else None,
        sources=(*about_data.sources, solved_by, *grid.sources),
        simulated=True,
        sample_data=about_data.sample_data,
    )
    return Outcome(
        summary=summary, result=None if summary.unavailable else result.model_dump(mode="json")
    )
