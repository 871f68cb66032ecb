"""The reference path: one plain pandapower power flow for each case."""

import copy
from collections.abc import Sequence

import numpy as np
import pandapower as pp
from pandapower import pandapowerNet
from pandapower.auxiliary import LoadflowNotConverged

from gridwarden_twin.solver.arrays import Flags, Floats
from gridwarden_twin.solver.branches import BRANCH_KINDS, Branch
from gridwarden_twin.solver.injections import Injections
from gridwarden_twin.solver.results import PowerFlows

_FLOW_COLUMNS = {"line": "p_from_mw", "trafo": "p_hv_mw", "trafo3w": "p_hv_mw"}


def run_power_flow(net: pandapowerNet) -> bool:
    """Solves in place, under the net's own `user_pf_options`. False if there is no solution."""
    if not (net.ext_grid["in_service"].any() or (net.gen["slack"] & net.gen["in_service"]).any()):
        return False
    try:
        # Unless told otherwise, pandapower hands the solve to lightsim2grid when it is installed.
        pp.runpp(net, lightsim2grid=False, numba=False)
    except LoadflowNotConverged:
        return False
    return True


def with_case(
    net: pandapowerNet, injections: Injections, outages: Sequence[Branch]
) -> pandapowerNet:
    case = copy.deepcopy(net)
    injections.write_to(case)
    for kind, label in outages:
        case[kind].at[label, "in_service"] = False
    return case


def solve_into(flows: PowerFlows, row: int, case: pandapowerNet, supplied: Flags) -> None:
    """Fills one row, apart from what islanding loses. `supplied` is of the intact network."""
    if not run_power_flow(case):
        return
    vm_pu = case.res_bus["vm_pu"].loc[case.bus.index].to_numpy()
    flows.converged[row] = True
    flows.vm_pu[row] = vm_pu
    flows.islanded[row] = supplied & np.isnan(vm_pu)
    flows.loading_percent[row] = _by_branch(case, dict.fromkeys(BRANCH_KINDS, "loading_percent"))
    flows.p_mw[row] = _by_branch(case, _FLOW_COLUMNS)
    flows.slack_p_mw[row] = (
        case.res_ext_grid["p_mw"].sum() + case.res_gen["p_mw"][case.gen["slack"]].sum()
    )


def _by_branch(case: pandapowerNet, columns: dict[str, str]) -> Floats:
    values = [
        case[f"res_{kind}"][columns[kind]].loc[case[kind].index].to_numpy(float)
        for kind in BRANCH_KINDS
    ]
    return np.asarray(np.nan_to_num(np.concatenate(values)))
