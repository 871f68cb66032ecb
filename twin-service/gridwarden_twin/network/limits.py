"""The limits that violations count against: the mapping's, else the network's, else defaults."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from pandapower import pandapowerNet

from gridwarden_twin.network.elements import Element, Elements, column
from gridwarden_twin.network.mapping import NetworkMapping, mapping_error
from gridwarden_twin.solver import BranchKind
from gridwarden_twin.solver.arrays import Floats

DEFAULT_MIN_VOLTAGE_PU = 0.95
DEFAULT_MAX_VOLTAGE_PU = 1.05
DEFAULT_LOADING_PERCENT = 100.0
# pandapower's own names, which its contingency analysis reads too.
PERMANENT_COLUMN = "max_loading_percent"
TEMPORARY_COLUMN = "max_loading_percent_nminus1"

_BRANCH_TABLES: tuple[BranchKind, ...] = ("line", "trafo", "trafo3w")


@dataclass(frozen=True, eq=False)
class Limits:
    """In the order of the solver's arrays."""

    min_voltage_pu: Floats
    max_voltage_pu: Floats
    # For the intact network.
    permanent_percent: Floats
    # After an outage.
    temporary_percent: Floats

    def loading_percent(self, *, after_outage: bool) -> Floats:
        return self.temporary_percent if after_outage else self.permanent_percent

    def write_to(self, net: pandapowerNet) -> None:
        net.bus["min_vm_pu"], net.bus["max_vm_pu"] = self.min_voltage_pu, self.max_voltage_pu
        start = 0
        for table in _BRANCH_TABLES:
            rows = slice(start, start := start + len(net[table]))
            net[table][PERMANENT_COLUMN] = self.permanent_percent[rows]
            net[table][TEMPORARY_COLUMN] = self.temporary_percent[rows]


def resolve_limits(net: pandapowerNet, elements: Elements, mapping: NetworkMapping) -> Limits:
    buses, branches = elements["bus"], elements["line"] + elements["transformer"]
    levels = {bus.voltage_kv for bus in buses}
    if unknown := set(mapping.limits) - levels:
        known = ", ".join(f"{level:g}" for level in sorted(levels))
        raise mapping_error(f"it sets limits for {min(unknown):g} kV, and the levels are {known}")

    def limit(group: Sequence[Element], stored: str, key: str, default: float | Floats) -> Floats:
        by_level = {level: getattr(limits, key) for level, limits in mapping.limits.items()}
        override = np.array([by_level.get(element.voltage_kv) for element in group], dtype=float)
        values = column(net, group, stored)
        # pandapower fills in 0 and 2 pu for the buses that were given no limit.
        given = (values > 0) & (values < (2 if stored.endswith("_pu") else np.inf))
        return np.where(np.isnan(override), np.where(given, values, default), override)

    permanent = limit(
        branches, PERMANENT_COLUMN, "permanent_loading_percent", DEFAULT_LOADING_PERCENT
    )
    limits = Limits(
        limit(buses, "min_vm_pu", "min_voltage_pu", DEFAULT_MIN_VOLTAGE_PU),
        limit(buses, "max_vm_pu", "max_voltage_pu", DEFAULT_MAX_VOLTAGE_PU),
        permanent,
        limit(branches, TEMPORARY_COLUMN, "temporary_loading_percent", permanent),
    )
    _require_order(buses, limits.min_voltage_pu, limits.max_voltage_pu, "minimum", "maximum")
    _require_order(branches, permanent, limits.temporary_percent, "permanent", "temporary")
    return limits


def _require_order(
    group: Sequence[Element], low: Floats, high: Floats, low_name: str, high_name: str
) -> None:
    if (wrong := np.flatnonzero(low > high)).size:
        element = group[wrong[0]]
        raise mapping_error(f"the {low_name} limit of {element} is above its {high_name} one")
