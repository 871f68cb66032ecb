"""Planners propose a run's next action as text. Governance trusts none of them."""

from typing import NamedTuple

from gridwarden_contracts.runs import Observation


class Exchange(NamedTuple):
    """An earlier output of this run, and what came of it."""

    raw: str
    observation: Observation
