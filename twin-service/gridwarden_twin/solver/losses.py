"""The load and the generation that an island loses."""

import numpy as np
from pandapower import pandapowerNet

from gridwarden_twin.solver.arrays import Floats
from gridwarden_twin.solver.injections import Injections
from gridwarden_twin.solver.results import PowerFlows

_VARYING = ("load", "sgen", "gen")
# Elements that draw the same power at every operating point.
_FIXED_MW = {
    "storage": "p_mw * scaling",
    "ward": "ps_mw + pz_mw",
    "xward": "ps_mw + pz_mw",
    "motor": "pn_mech_mw * loading_percent / efficiency_percent * scaling",
}


class IslandLosses:
    """Counts each element by its sign: a plant that is pumping is load."""

    def __init__(self, net: pandapowerNet) -> None:
        self._bus_positions = np.concatenate(
            [net.bus.index.get_indexer(net[table]["bus"]) for table in (*_VARYING, *_FIXED_MW)]
        )
        self._load_weight = _in_service(net, "load", "scaling")
        self._sgen_weight = _in_service(net, "sgen", "scaling")
        self._gen_scaling = net.gen["scaling"].to_numpy(float)
        self._fixed_mw = np.concatenate([_in_service(net, *item) for item in _FIXED_MW.items()])

    def write_into(self, flows: PowerFlows, point: Injections) -> None:
        drawn_mw = np.concatenate(
            [
                point.load_p_mw * self._load_weight,
                -point.sgen_p_mw * self._sgen_weight,
                -point.gen_p_mw * self._gen_scaling * point.gen_in_service,
                self._fixed_mw,
            ]
        )
        flows.lost_load_mw[flows.converged] = flows.lost_generation_mw[flows.converged] = 0
        for row in np.flatnonzero(flows.islanded.any(axis=1)):
            lost_mw = drawn_mw[flows.islanded[row, self._bus_positions]]
            flows.lost_load_mw[row] = lost_mw[lost_mw > 0].sum()
            flows.lost_generation_mw[row] = abs(lost_mw[lost_mw < 0].sum())


def _in_service(net: pandapowerNet, table: str, expression: str) -> Floats:
    values = np.asarray(net[table].eval(expression), dtype=float)
    return np.where(net[table]["in_service"].to_numpy(bool), values, 0)
