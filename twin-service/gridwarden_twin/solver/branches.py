"""Lines and transformers, in the order that every result array follows."""

from typing import Literal, NamedTuple

import numpy as np
from pandapower import pandapowerNet

from gridwarden_twin.solver.arrays import Flags, Floats

BranchKind = Literal["line", "trafo", "trafo3w"]
BRANCH_KINDS: tuple[BranchKind, ...] = ("line", "trafo", "trafo3w")


class Branch(NamedTuple):
    kind: BranchKind
    # The label in the pandapower table's index, which may have gaps. It is not a position.
    id: int


def all_branches(net: pandapowerNet) -> tuple[Branch, ...]:
    return tuple(Branch(kind, int(label)) for kind in BRANCH_KINDS for label in net[kind].index)


def n1_branches(net: pandapowerNet) -> tuple[Branch, ...]:
    """The branches in service, less those whose `n1` is false. A blank `n1` leaves one in."""
    chosen: list[Branch] = []
    for kind in BRANCH_KINDS:
        table = net[kind]
        wanted = table["in_service"].astype(bool)
        if "n1" in table:
            wanted &= table["n1"].astype("boolean").fillna(True).astype(bool)
        chosen += [Branch(kind, int(label)) for label in table.index[wanted]]
    return tuple(chosen)


def rated_currents_ka(net: pandapowerNet, kind: BranchKind) -> Floats:
    """The current that is 100% loading: a row for each side, a column for each branch.

    NaN where there is no rating, for which many files write zero.
    """

    def column(name: str) -> Floats:
        return np.asarray(net[kind][name], dtype=float)

    if kind == "line":
        rated = [column("max_i_ka") * column("df") * column("parallel")] * 2
    elif kind == "trafo":
        mva = column("sn_mva") * column("df") * column("parallel")
        rated = [mva / (np.sqrt(3) * column(f"vn_{side}_kv")) for side in ("hv", "lv")]
    else:
        rated = [
            column(f"sn_{side}_mva") / (np.sqrt(3) * column(f"vn_{side}_kv"))
            for side in ("hv", "mv", "lv")
        ]
    return np.where(np.array(rated) > 0, rated, np.nan)


def unrated(net: pandapowerNet) -> Flags:
    return np.concatenate(
        [np.isnan(rated_currents_ka(net, kind)).any(axis=0) for kind in BRANCH_KINDS]
    )
