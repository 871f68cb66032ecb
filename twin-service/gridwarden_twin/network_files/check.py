"""Whether a network can be trusted. A converter can succeed and still give nonsense."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from pandapower import pandapowerNet

from gridwarden_twin.network_files.building import NOTES, STORED_VOLTAGE
from gridwarden_twin.network_files.hashing import network_hash
from gridwarden_twin.network_files.names import bus_identities
from gridwarden_twin.network_files.refusal import InvalidNetworkError, refusing
from gridwarden_twin.network_files.structure import require_sound_tables
from gridwarden_twin.solver import PowerFlow, Solver, SolverName
from gridwarden_twin.solver.arrays import Flags

_PLAUSIBLE_PU = (0.7, 1.3)
_PLAUSIBLE_LOADING_PERCENT = 1000
_STORED_VOLTAGE_TOLERANCE_PU = 0.01


@dataclass(frozen=True)
class NetworkReport:
    network_hash: str
    buses: int
    lines: int
    transformers: int
    generators: int
    loads: int
    n1_outages: int
    slack_buses: tuple[str, ...]
    slack_p_mw: float
    load_mw: float
    min_voltage_pu: float
    max_voltage_pu: float
    # None when no branch has a rating.
    max_loading_percent: float | None
    # The largest difference from the voltages in the file, if it holds any.
    stored_voltage_error_pu: float | None
    branches_without_rating: int
    buses_without_voltage_limits: int
    solver: SolverName
    warnings: tuple[str, ...]


def check_network(net: pandapowerNet, *, enforce_reactive_limits: bool = False) -> NetworkReport:
    """Solves the operating point in the file. Raises InvalidNetworkError, naming the cause."""
    with refusing("its tables are incomplete"):
        require_sound_tables(net)
        slack_buses = _slack_buses(net)
    with refusing("no power flow can be run on it"):
        solver = Solver(net, enforce_reactive_limits=enforce_reactive_limits)
        flow = solver.solve(solver.stored_injections)
    _require_plausible(net, solver, flow)
    unrated = int((solver.unrated & _is_studied(solver)).sum())
    unlimited = int((solver.supplied & ~_has_voltage_limits(net)).sum())
    stored_error = _stored_voltage_error(net, flow)
    return NetworkReport(
        network_hash=network_hash(net),
        buses=len(net.bus),
        lines=len(net.line),
        transformers=len(net.trafo) + len(net.trafo3w),
        generators=len(net.gen) + len(net.sgen) + len(net.ext_grid),
        loads=len(net.load),
        n1_outages=len(solver.n1_outages),
        slack_buses=tuple(_bus_name(net, bus) for bus in slack_buses),
        slack_p_mw=flow.slack_p_mw,
        load_mw=float(net.load.eval("p_mw * scaling")[net.load["in_service"]].sum()),
        min_voltage_pu=float(np.nanmin(flow.vm_pu)),
        max_voltage_pu=float(np.nanmax(flow.vm_pu)),
        max_loading_percent=max(flow.loading_percent[~solver.unrated].tolist(), default=None),
        stored_voltage_error_pu=stored_error,
        branches_without_rating=unrated,
        buses_without_voltage_limits=unlimited,
        solver=flow.solver,
        warnings=(
            *_data_warnings(unrated, unlimited, stored_error),
            *_study_warnings(net, solver),
            *net.get(NOTES, ()),
        ),
    )


def _slack_buses(net: pandapowerNet) -> list[int]:
    buses = [
        *net.ext_grid["bus"][net.ext_grid["in_service"]],
        *net.gen["bus"][net.gen["in_service"] & net.gen["slack"]],
    ]
    if live := [bus for bus in dict.fromkeys(buses) if net.bus.at[bus, "in_service"]]:
        return live
    raise InvalidNetworkError("it has no slack: no external grid or slack generator is in service")


def _require_plausible(net: pandapowerNet, solver: Solver, flow: PowerFlow) -> None:
    if 2 * solver.supplied.sum() <= net.bus["in_service"].sum():
        raise InvalidNetworkError("half or more of its buses have no path to a slack")
    if not solver.branches:
        raise InvalidNetworkError("it has no lines or transformers")
    if not flow.converged:
        raise InvalidNetworkError("the power flow of its stored operating point does not converge")
    low, high = _PLAUSIBLE_PU
    worst = int(np.nanargmax(np.abs(flow.vm_pu - 1)))
    if not low <= flow.vm_pu[worst] <= high:
        raise InvalidNetworkError(
            f"bus {_bus_name(net, net.bus.index[worst])} solves to {flow.vm_pu[worst]:.2f} pu, "
            f"outside the plausible {low} to {high} pu"
        )
    if (overloaded := np.flatnonzero(flow.loading_percent > _PLAUSIBLE_LOADING_PERCENT)).size:
        kind, label = solver.branches[overloaded[0]]
        raise InvalidNetworkError(
            f"{kind} {label} carries an implausible {flow.loading_percent[overloaded[0]]:.0f}% "
            "of its rating; check the units"
        )


def _data_warnings(unrated: int, unlimited: int, stored_error_pu: float | None) -> Iterator[str]:
    if unrated:
        yield f"Branches without a rating: {unrated}. No overload can be found on them."
    if unlimited:
        yield f"Buses without voltage limits: {unlimited}. The mapping's or the default ones apply."
    if stored_error_pu is not None and stored_error_pu > _STORED_VOLTAGE_TOLERANCE_PU:
        yield (
            f"The solution is up to {stored_error_pu:.3f} pu from the voltages in the file. Either "
            "they are not a solved state, or they rely on controls that are not modelled."
        )


def _study_warnings(net: pandapowerNet, solver: Solver) -> Iterator[str]:
    if unsupplied := (net.bus["in_service"] & ~solver.supplied).sum():
        yield f"Buses without a path to a slack: {unsupplied}. Every study leaves them out."
    if impedances := net.impedance["in_service"].sum():
        yield f"Impedance elements: {impedances}. N-1 neither takes them out nor watches them."
    if solver.reference_reason:
        yield f"Studies run on the slower reference solver because of {solver.reference_reason}."
    if len(solver.n1_outages) > solver.max_outages:
        yield f"N-1 will be refused until the n1 column marks at most {solver.max_outages} outages."


def _is_studied(solver: Solver) -> Flags:
    studied = set(solver.n1_outages)
    return np.array([branch in studied for branch in solver.branches], dtype=bool)


def _has_voltage_limits(net: pandapowerNet) -> Flags:
    limits = net.bus.reindex(columns=["min_vm_pu", "max_vm_pu"]).astype(float)
    # pandapower fills in 0 and 2 pu where none was given.
    return np.asarray((limits["min_vm_pu"] > 0) & (limits["max_vm_pu"] < 2))


def _stored_voltage_error(net: pandapowerNet, flow: PowerFlow) -> float | None:
    errors = np.abs(np.asarray(net.bus.get(STORED_VOLTAGE, np.nan), dtype=float) - flow.vm_pu)
    return max(errors[~np.isnan(errors)].tolist(), default=None)


def _bus_name(net: pandapowerNet, bus: int) -> str:
    numbers, names = bus_identities(net)
    number, name = numbers[bus], names[bus]
    return str(number) if name.lower() == f"bus {number}" else f"{number} ({name})"
