"""A thread cannot be interrupted, so long work checks the time between short steps."""

import math
import time

from gridwarden_runtime.errors import UnavailableError


class SolverTimeoutError(UnavailableError):
    code = "solver_timeout"


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    def check(self) -> None:
        if time.monotonic() >= self._end:
            raise SolverTimeoutError("The power flow study did not finish within its deadline.")
