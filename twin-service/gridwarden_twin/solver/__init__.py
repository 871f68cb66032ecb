"""AC power flows, N-1 screening and sweeps. Pure and synchronous: call it from a worker thread."""

from gridwarden_twin.solver.branches import Branch, BranchKind
from gridwarden_twin.solver.deadline import SolverTimeoutError
from gridwarden_twin.solver.injections import Injections
from gridwarden_twin.solver.results import PowerFlow, PowerFlows, Screening, SolverName
from gridwarden_twin.solver.solver import Solver

__all__ = [
    "Branch",
    "BranchKind",
    "Injections",
    "PowerFlow",
    "PowerFlows",
    "Screening",
    "Solver",
    "SolverName",
    "SolverTimeoutError",
]
