"""The solver of one network."""

import copy
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandapower as pp
from pandapower import pandapowerNet
from pandapower.topology import unsupplied_buses

from gridwarden_twin.solver import reference
from gridwarden_twin.solver.branches import Branch, all_branches, n1_branches
from gridwarden_twin.solver.deadline import Deadline
from gridwarden_twin.solver.injections import Injections
from gridwarden_twin.solver.results import PowerFlow, PowerFlows, Screening


class Solver:
    """Made once for a network, of which it keeps a copy. Any number of threads may call it."""

    def __init__(self, net: pandapowerNet, *, enforce_reactive_limits: bool = False) -> None:
        self._net = copy.deepcopy(net)
        pp.set_user_pf_options(self._net, enforce_q_lims=enforce_reactive_limits)
        self.branches = all_branches(net)
        self.n1_outages = n1_branches(net)
        self.stored_injections = Injections.stored_in(net)
        self._supplied = (
            net.bus["in_service"] & ~net.bus.index.isin(unsupplied_buses(net))
        ).to_numpy()

    def solve(
        self,
        injections: Injections,
        outages: Sequence[Branch] = (),
        *,
        deadline_s: float | None = None,
    ) -> PowerFlow:
        """One power flow, with all of `outages` out at once."""
        return self._solve(injections, [outages], Deadline(deadline_s))[0]

    def screen(self, injections: Injections, *, deadline_s: float | None = None) -> Screening:
        """The intact network, and each of `n1_outages` in turn."""
        return next(self.sweep([injections], deadline_s=deadline_s))

    def sweep(
        self,
        points: Sequence[Injections],
        *,
        deadline_s: float | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> Iterator[Screening]:
        """Screens each point, in order. `progress` is told how many are done."""
        deadline = Deadline(deadline_s)
        cases = [(), *((outage,) for outage in self.n1_outages)]
        for done, point in enumerate(points, start=1):
            flows = self._solve(point, cases, deadline)
            if progress:
                progress(done)
            yield Screening(flows[0], self.n1_outages, flows.rows(1, len(cases)))

    def network_at(self, injections: Injections, outages: Sequence[Branch] = ()) -> pandapowerNet:
        """A copy of the network on which a plain `runpp` gives what `solve` gives."""
        injections.require_shape_of(self.stored_injections)
        return reference.with_case(self._net, injections, outages)

    def _solve(
        self, point: Injections, cases: Sequence[Sequence[Branch]], deadline: Deadline
    ) -> PowerFlows:
        net = self._net
        flows = PowerFlows.unsolved(len(cases), len(net.bus), len(self.branches))
        for row, outages in enumerate(cases):
            deadline.check()
            case = self.network_at(point, outages)
            reference.solve_into(flows, row, case, self._supplied)
            if flows.converged[row]:
                lost = net.bus.index[flows.islanded[row]]
                mw = {
                    kind: case[kind].eval("p_mw * scaling * in_service")[case[kind].bus.isin(lost)]
                    for kind in ("load", "sgen", "gen")
                }
                flows.lost_load_mw[row] = np.sum(mw["load"])
                flows.lost_generation_mw[row] = np.sum(mw["sgen"]) + np.sum(mw["gen"])
        return flows
