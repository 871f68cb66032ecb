"""What the solver is compared with: a plain `runpp` loop, and pypowsybl's security analysis."""

import copy
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Self, TypeVar

import numpy as np
import pandapower as pp
from pandapower import pandapowerNet
from pandapower.auxiliary import LoadflowNotConverged
from pandapower.toolbox import replace_impedance_by_line

from gridwarden_twin.solver import Branch
from gridwarden_twin.solver.arrays import Floats

T = TypeVar("T")


@dataclass(frozen=True)
class Duration:
    wall_s: float
    # Of the whole process. Unlike wall time, it does not count waiting for a busy core.
    cpu_s: float

    def scaled(self, factor: float) -> Self:
        return type(self)(self.wall_s * factor, self.cpu_s * factor)


def timed(work: Callable[[], T]) -> tuple[T, Duration]:
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    return result, Duration(time.perf_counter() - wall, time.process_time() - cpu)


def runpp_loop(
    net: pandapowerNet, outages: Sequence[Branch | None], on_case: Callable[[], None]
) -> Floats:
    """A row of voltages for each outage, NaN where it diverges. None is the intact network."""
    vm_pu = np.full((len(outages), len(net.bus)), np.nan)
    # pandapower uses numba where it can, and otherwise logs a warning with each call.
    numba = find_spec("numba") is not None
    for row, outage in enumerate(outages):
        if outage:
            net[outage.kind].at[outage.id, "in_service"] = False
        try:
            pp.runpp(net, lightsim2grid=False, numba=numba)
            vm_pu[row] = net.res_bus["vm_pu"]
        except LoadflowNotConverged:
            pass
        if outage:
            net[outage.kind].at[outage.id, "in_service"] = True
        on_case()
    return vm_pu


def pypowsybl_n1(net: pandapowerNet, *, reactive_limits: bool) -> Duration | None:
    """Every line and transformer out in turn. None if it is absent or cannot solve the network."""
    if find_spec("pypowsybl") is None:
        return None
    logging.getLogger("powsybl").setLevel(logging.ERROR)
    import pypowsybl

    # Its converter leaves impedance elements out. As lines they come last, and are not studied.
    case = copy.deepcopy(net)
    replace_impedance_by_line(case, only_valid_replace=False)
    # It also wants reactive limits for static generators, which never use them.
    case.sgen["min_q_mvar"] = case.sgen["max_q_mvar"] = case.sgen["q_mvar"]
    network = pypowsybl.network.convert_from_pandapower(case)
    analysis = pypowsybl.security.create_analysis()
    analysis.add_single_element_contingencies(
        [*network.get_lines().index[: len(net.line)], *network.get_2_windings_transformers().index]
    )
    parameters = pypowsybl.loadflow.Parameters(
        distributed_slack=False,
        use_reactive_limits=reactive_limits,
        voltage_init_mode=pypowsybl.loadflow.VoltageInitMode.DC_VALUES,
    )
    result, duration = timed(lambda: analysis.run_ac(network, parameters))
    return duration if result.pre_contingency_result.status.name == "CONVERGED" else None
