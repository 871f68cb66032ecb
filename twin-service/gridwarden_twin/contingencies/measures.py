"""The measures of a power flow and of a screening."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

import numpy as np

from gridwarden_contracts.summaries import Measure
from gridwarden_contracts.tools.grid import GridState, ScreenedOutage, Violation
from gridwarden_twin.contingencies import security, states
from gridwarden_twin.network.elements import Element, title
from gridwarden_twin.network.grid import Grid
from gridwarden_twin.solver import PowerFlow, PowerFlows, Screening
from gridwarden_twin.solver.arrays import Flags, Floats

_PLACES = ("Worst", "Second-worst", "Third-worst", "Fourth-worst", "Fifth-worst")
MAX_LISTED = len(_PLACES)


@dataclass(frozen=True)
class Sheet:
    """Collects the measures of one case, and marks each with its time and its case."""

    time: datetime
    name_format: str = "{}"
    label_suffix: str = ""
    measures: list[Measure] = field(default_factory=list)

    def add(
        self, name: str, label: str, value: float | str, unit: str = "", element: str | None = None
    ) -> None:
        self.measures.append(
            Measure(
                name=self.name_format.format(name),
                label=label + self.label_suffix,
                value=value,
                unit=unit,
                time=self.time,
                element=element,
            )
        )


def listing(names: Sequence[str]) -> str:
    hidden = len(names) - MAX_LISTED
    parts = [*names[:MAX_LISTED], f"{hidden} more"] if hidden > 0 else names
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def add_headline(sheet: Sheet, grid: Grid, flow: PowerFlow, state: GridState) -> None:
    """The violation counts and the extremes."""
    kinds = [violation.element.kind for violation in state.violations]
    sheet.add("voltage_violations", "Voltage violations", kinds.count("bus"), "buses")
    sheet.add("line_overloads", "Line overloads", kinds.count("line"), "lines")
    if grid.elements["transformer"]:
        overloads = kinds.count("transformer")
        sheet.add("transformer_overloads", "Transformer overloads", overloads, "transformers")
    _add_extremes(sheet, grid, flow.vm_pu[None], flow.loading_percent[None], [""])


def add_details(
    sheet: Sheet, grid: Grid, flow: PowerFlow, state: GridState, out: Sequence[Element] = ()
) -> None:
    """What was assessed, the alarm bands, the worst violations, and what lost supply."""
    limit = grid.limits.loading_percent(after_outage=bool(out))
    add_assessed(sheet, grid, flow, out)
    overloaded = sum(violation.kind == "overload" for violation in state.violations)
    near = int((flow.loading_percent >= states.NEAR_LIMIT_SHARE * limit).sum()) - overloaded
    sheet.add("near_limit", "Branches in the near-limit alarm band", near, "circuits")
    severe = sum(violation.severe for violation in state.violations)
    sheet.add("severe_violations", "Violations in the severe alarm band", severe, "violations")
    if out and (relying := int(_on_temporary_rating(grid, flow).sum())):
        sheet.add("on_temporary_rating", "Branches on their temporary rating", relying, "circuits")
    add_violations(sheet, state.violations)
    sheet.add("slack", "Supplied by the slack", state.slack_mw, "MW")
    if out:
        cut_off = [grid.buses[row].name for row in np.flatnonzero(flow.islanded)]
        sheet.add(
            "islanded_buses", "Islanded buses", len(cut_off), "buses", listing(cut_off) or None
        )
        sheet.add("lost_load", "Lost load", state.lost_load_mw, "MW")
        sheet.add("lost_generation", "Lost generation", state.lost_generation_mw, "MW")


def add_assessed(sheet: Sheet, grid: Grid, flow: PowerFlow, out: Sequence[Element] = ()) -> None:
    sheet.add("buses_assessed", "Buses assessed", int(np.isfinite(flow.vm_pu).sum()), "buses")
    supplied = {
        bus.index for bus, vm_pu in zip(grid.buses, flow.vm_pu, strict=True) if np.isfinite(vm_pu)
    }
    live = [
        (branch.kind, np.isfinite(loading))
        for branch, loading in zip(grid.branches, flow.loading_percent, strict=True)
        if branch.in_service and branch not in out and supplied.intersection(branch.buses)
    ]
    for kind in ("line", "transformer"):
        if grid.elements[kind]:
            label = f"{kind.capitalize()}s assessed"
            sheet.add(f"{kind}s_assessed", label, live.count((kind, True)), f"{kind}s")
    if unrated := sum(not rated for _, rated in live):
        sheet.add("unrated_branches", "Branches without a rating", unrated, "circuits")


def add_violations(sheet: Sheet, violations: Sequence[Violation]) -> None:
    for rank, violation in enumerate(violations[:MAX_LISTED], 1):
        unit = "%" if violation.kind == "overload" else "pu"
        label = ("Severe " * violation.severe + violation.kind).capitalize()
        element = f"{title(violation.element)}, limit {violation.limit:g} {unit}"
        element += ", violated before the outage too" * violation.in_base_case
        sheet.add(f"violation_{rank}", label, violation.value, unit, element)
    if (hidden := len(violations) - MAX_LISTED) > 0:
        sheet.add("violations_not_shown", "Further violations", hidden, "violations")


def add_screening(
    sheet: Sheet, grid: Grid, screening: Screening, ranked: Sequence[ScreenedOutage]
) -> None:
    effects = [each.effects for each in ranked if each.effects]
    new = [[violation.kind for violation in each.new_violations] for each in effects]
    counts = {
        "outages_screened": ("Outages screened", len(ranked)),
        "insecure_outages": ("Insecure outages", sum(each.status != "secure" for each in ranked)),
        "diverged_outages": ("Outages without a solution", len(ranked) - len(effects)),
        "overloading_outages": ("Outages with a new overload", sum("overload" in k for k in new)),
        "voltage_outages": (
            "Outages with a new voltage violation",
            sum(bool(set(kinds) - {"overload"}) for kinds in new),
        ),
        "islanding_outages": (
            "Outages that island a bus",
            sum(bool(each.islanded_buses) for each in effects),
        ),
        "load_losing_outages": (
            "Outages that lose load",
            int((screening.after.lost_load_mw > security.ROUNDING).sum()),
        ),
    }
    if relying := int(_on_temporary_rating(grid, screening.after).any(axis=1).sum()):
        counts["on_temporary_rating"] = ("Outages that use a temporary rating", relying)
    for name, (label, count) in counts.items():
        sheet.add(name, label, count, "outages")
    causes = [f", with {grid.element(outage)} out" for outage in screening.outages]
    overall = Sheet(sheet.time, label_suffix=" over all outages", measures=sheet.measures)
    _add_extremes(overall, grid, screening.after.vm_pu, screening.after.loading_percent, causes)
    for name in ("lost_load", "lost_generation"):
        lost_mw = np.nan_to_num(getattr(screening.after, f"{name}_mw"))
        if lost_mw.max(initial=0) > 0:
            label = f"Largest {name.replace('_', ' ')}"
            outage = f"{grid.element(screening.outages[lost_mw.argmax()])} out"
            overall.add(f"max_{name}", label, states.megawatts(lost_mw.max()), "MW", outage)
    if ranked:
        _add_worst(sheet, ranked[0])
    for rank, (place, each) in enumerate(zip(_PLACES, ranked, strict=False), 1):
        row = Sheet(sheet.time, f"outage_{rank}_{{}}", measures=sheet.measures)
        _add_ranked(row, f"{place} outage", each)
    if (hidden := len(ranked) - MAX_LISTED) > 0:
        sheet.add("outages_not_shown", "Further outages, in the full result", hidden, "outages")


def _on_temporary_rating(grid: Grid, flows: PowerFlow | PowerFlows) -> Flags:
    above_permanent = security.overloads(flows, grid.limits, after_outage=False)
    return above_permanent & ~security.overloads(flows, grid.limits, after_outage=True)


def _add_worst(sheet: Sheet, worst: ScreenedOutage) -> None:
    sheet.add("worst_outage", "Worst outage", title(worst.outage))
    effects = worst.effects
    if effects is None or effects.worst_element is None or effects.loading_before_percent is None:
        return
    if any(each.element == effects.worst_element for each in effects.new_violations):
        label, element = "Loading before the worst outage", title(effects.worst_element)
        sheet.add("worst_loading_before", label, effects.loading_before_percent, "%", element)


def _add_ranked(sheet: Sheet, place: str, screened: ScreenedOutage) -> None:
    outage, effects = title(screened.outage), screened.effects
    if effects is None:
        sheet.add("diverged", f"{place}, without a solution", outage)
        return
    if effects.lost_load_mw > 0:
        sheet.add("lost_load", f"{place}, lost load", effects.lost_load_mw, "MW", f"{outage} out")
    if effects.worst_element and effects.loading_after_percent:
        element = (
            f"{title(effects.worst_element)}, with {outage} out; "
            f"{effects.loading_before_percent:g} % before"
        )
        label = f"{place}, highest loading"
        sheet.add("loading", label, effects.loading_after_percent, "%", element)
    if voltages := [each for each in effects.new_violations if each.kind != "overload"]:
        element = f"{title(voltages[0].element)}, with {outage} out; limit {voltages[0].limit:g} pu"
        sheet.add("voltage", f"{place}, new voltage violation", voltages[0].value, "pu", element)


def _add_extremes(
    sheet: Sheet, grid: Grid, vm_pu: Floats, loading_percent: Floats, causes: Sequence[str]
) -> None:
    """The arrays have a row for each of `causes`."""
    lines, transformers = grid.elements["line"], grid.elements["transformer"]
    line_loading, transformer_loading = np.split(loading_percent, [len(lines)], axis=1)
    for name, label, values, elements in (
        ("max_line_loading", "Maximum line loading", line_loading, lines),
        (
            "max_transformer_loading",
            "Maximum transformer loading",
            transformer_loading,
            transformers,
        ),
        ("min_voltage", "Minimum voltage", vm_pu, grid.buses),
        ("max_voltage", "Maximum voltage", vm_pu, grid.buses),
    ):
        if np.isnan(values).all():
            continue
        # Rounded, so that the first of several equal elements is the one named.
        signed = values.round(7) * (-1 if name.startswith("min") else 1)
        row, position = divmod(int(np.nanargmax(signed)), len(elements))
        shown, unit = (states.per_unit, "pu") if values is vm_pu else (states.percent, "%")
        element = f"{elements[position]}{causes[row]}"
        sheet.add(name, label, shown(values[row, position]), unit, element)
