"""The solver of one network."""

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
from pandapower import pandapowerNet
from pandapower.topology import unsupplied_buses

from gridwarden_runtime.errors import TooLargeError
from gridwarden_twin.solver import reference
from gridwarden_twin.solver.branches import Branch, all_branches, n1_branches, unrated
from gridwarden_twin.solver.deadline import Deadline
from gridwarden_twin.solver.fast.gate import UnsupportedError
from gridwarden_twin.solver.fast.path import FastPath
from gridwarden_twin.solver.injections import Injections
from gridwarden_twin.solver.losses import IslandLosses
from gridwarden_twin.solver.results import PowerFlow, PowerFlows, Screening

MAX_SCREENING_BYTES = 768 * 2**20


class Solver:
    """Made once for a network, of which it keeps a copy. Any number of threads may call it."""

    def __init__(self, net: pandapowerNet, *, enforce_reactive_limits: bool = False) -> None:
        self._net = copy.deepcopy(net)
        # Kept in the network, so that a plain `runpp` on an exported case is the reference path.
        self._net.user_pf_options = {
            **net.user_pf_options,
            "enforce_q_lims": enforce_reactive_limits,
            "lightsim2grid": False,
        }
        self.branches = all_branches(net)
        self.n1_outages = n1_branches(net)
        self.stored_injections = Injections.stored_in(net)
        # Buses with supply in the intact network.
        self.supplied = net.bus["in_service"].to_numpy(bool) & ~net.bus.index.isin(
            unsupplied_buses(net)
        )
        self.unrated = unrated(net)
        self._losses = IslandLosses(net)
        # The feature that keeps this network on the reference path, if there is one.
        self.reference_reason: str | None = None
        self._fast: FastPath | None = None
        try:
            self._fast = FastPath(self._net)
        except UnsupportedError as error:
            self.reference_reason = str(error)

    def solve(
        self,
        injections: Injections,
        outages: Sequence[Branch] = (),
        *,
        deadline_s: float | None = None,
    ) -> PowerFlow:
        """One power flow, with all of `outages` out at once."""
        self._require_known(injections, outages)
        Deadline(deadline_s).check()
        flows = self._unsolved(1)
        if self._fast and (schedule := self._fast.scheduler.schedule(injections)):
            self._fast.solve_into(flows, schedule, outages)
        else:
            flows.by_reference[:] = True
            reference.solve_into(flows, 0, self.network_at(injections, outages), self.supplied)
        return self._completed(flows, injections)[0]

    def screen(self, injections: Injections, *, deadline_s: float | None = None) -> Screening:
        """The intact network, and each of `n1_outages` in turn.

        If the intact network diverges, no outage is studied and none counts as converged.
        """
        return self._screen(injections, Deadline(deadline_s))

    def sweep(
        self,
        points: Iterable[Injections],
        *,
        deadline_s: float | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> Iterator[Screening]:
        """Screens one point at a time, in order. `progress` is told how many are done."""
        deadline = Deadline(deadline_s)
        for done, point in enumerate(points, start=1):
            screening = self._screen(point, deadline)
            if progress:
                progress(done)
            yield screening

    def network_at(self, injections: Injections, outages: Sequence[Branch] = ()) -> pandapowerNet:
        """A copy of the network on which a plain `runpp` gives what `solve` gives."""
        self._require_known(injections, outages)
        return reference.with_case(self._net, injections, outages)

    @cached_property
    def max_outages(self) -> int:
        """How many outages of this network one screening has the memory for."""
        return MAX_SCREENING_BYTES // self._unsolved(1).nbytes

    def _screen(self, point: Injections, deadline: Deadline) -> Screening:
        if len(self.n1_outages) > self.max_outages:
            raise TooLargeError("The network has too many outages to screen: narrow them with n1.")
        self._require_known(point, ())
        deadline.check()
        flows = self._unsolved(1 + len(self.n1_outages))
        if self._fast and (schedule := self._fast.scheduler.schedule(point)):
            self._fast.screen_into(flows, schedule, deadline)
        else:
            self._screen_by_reference(flows, point, deadline)
        flows = self._completed(flows, point)
        return Screening(flows[0], self.n1_outages, flows.rows(1, len(flows)))

    def _screen_by_reference(
        self, flows: PowerFlows, point: Injections, deadline: Deadline
    ) -> None:
        flows.by_reference[:] = True
        reference.solve_into(flows, 0, self.network_at(point), self.supplied)
        if not flows.converged[0]:
            return
        for row, outage in enumerate(self.n1_outages, start=1):
            deadline.check()
            reference.solve_into(flows, row, self.network_at(point, [outage]), self.supplied)

    def _require_known(self, point: Injections, outages: Sequence[Branch]) -> None:
        point.require_shape_of(self.stored_injections)
        for kind, label in outages:
            if label not in self._net[kind].index:
                raise ValueError(f"the network has no {kind} {label}")

    def _unsolved(self, cases: int) -> PowerFlows:
        return PowerFlows.unsolved(cases, len(self.supplied), len(self.branches))

    def _completed(self, flows: PowerFlows, point: Injections) -> PowerFlows:
        flows.loading_percent[:, self.unrated] = np.nan
        self._losses.write_into(flows, point)
        return flows
