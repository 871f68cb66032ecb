"""Lines and transformers, in the order that every result array follows."""

from typing import Literal, NamedTuple

from pandapower import pandapowerNet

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
