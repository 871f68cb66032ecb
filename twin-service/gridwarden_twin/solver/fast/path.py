"""Solves cases of one network with lightsim2grid."""

from collections.abc import Sequence

import numpy as np
from pandapower import pandapowerNet

from gridwarden_twin.solver.arrays import Phasors, Positions
from gridwarden_twin.solver.branches import BRANCH_KINDS, Branch, n1_branches
from gridwarden_twin.solver.deadline import Deadline
from gridwarden_twin.solver.fast.case import ABSENT, Case
from gridwarden_twin.solver.fast.circuit import Schedule
from gridwarden_twin.solver.fast.gate import UnsupportedError, require_supported
from gridwarden_twin.solver.fast.meters import Meters
from gridwarden_twin.solver.fast.newton import Newton
from gridwarden_twin.solver.fast.scheduling import Scheduler
from gridwarden_twin.solver.results import PowerFlows

# Outages times links in one batch. It bounds memory, and the time between looks at the deadline.
_BATCH_CELLS = 250_000


class FastPath:
    """Raises UnsupportedError for a network that it might get wrong."""

    def __init__(self, net: pandapowerNet) -> None:
        require_supported(net)
        case = Case(net)
        self._circuit = case.circuit
        self._reactive_limits = bool(net.user_pf_options["enforce_q_lims"])
        if self._reactive_limits and case.circuit.is_slack.sum() > 1:
            raise UnsupportedError("reactive limits with several slacks")
        if not len(case.circuit.start):
            raise UnsupportedError("no branch with supply")
        self.scheduler = Scheduler(net, case, reactive_limits=self._reactive_limits)
        self._meters = Meters(net, case)
        self._links = {
            Branch(kind, int(label)): links[links != ABSENT]
            for kind in BRANCH_KINDS
            for label, links in zip(net[kind].index, case.links_of(kind).T, strict=True)
        }
        self._n1_links = [self._links[branch] for branch in n1_branches(net)]

    def solve_into(self, flows: PowerFlows, schedule: Schedule, outages: Sequence[Branch]) -> None:
        links = np.array([link for branch in outages for link in self._links[branch]], np.intp)
        voltages = self._solve_alone(schedule, links)
        out = np.zeros((1, len(self._circuit.start)), dtype=bool)
        out[0, links] = True
        self._meters.read_into(flows, schedule, voltages[np.newaxis], out)

    def screen_into(self, flows: PowerFlows, schedule: Schedule, deadline: Deadline) -> None:
        """The intact network goes in the first row, and the N-1 outages after it."""
        newton = Newton(self._circuit, schedule, reactive_limits=self._reactive_limits)
        base = newton.solve()
        if base is None:
            return
        cases = [np.array([], np.intp), *self._n1_links]
        size = max(1, _BATCH_CELLS // len(self._circuit.start))
        for first in range(0, len(cases), size):
            deadline.check()
            batch = cases[first : first + size]
            voltages, trusted = newton.solve_outages(base, batch)
            # The batch starts from the intact solution. Only a cold start may declare divergence.
            for row in np.flatnonzero(~trusted).tolist():
                deadline.check()
                voltages[row] = self._solve_alone(schedule, batch[row])
            out = np.zeros((len(batch), len(self._circuit.start)), dtype=bool)
            for row, links in enumerate(batch):
                out[row, links] = True
            self._meters.read_into(flows.rows(first, first + size), schedule, voltages, out)

    def _solve_alone(self, schedule: Schedule, links: Positions) -> Phasors:
        circuit, supplied = self._circuit, np.ones(self._circuit.nodes, dtype=bool)
        if len(links):
            circuit, supplied = circuit.without(links)
        newton = Newton(circuit, schedule.at(supplied), reactive_limits=self._reactive_limits)
        solved = newton.solve()
        if solved is None:
            return np.full(len(supplied), np.nan, dtype=complex)
        voltages = np.zeros(len(supplied), dtype=complex)
        voltages[supplied] = solved
        return voltages
