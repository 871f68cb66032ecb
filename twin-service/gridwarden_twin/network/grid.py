"""The network in use, with everything that is worked out from it once."""

from dataclasses import dataclass, replace
from functools import cached_property

from pandapower import pandapowerNet

from gridwarden_twin.digests import digest
from gridwarden_twin.network import greece
from gridwarden_twin.network.elements import Element, Elements, list_elements
from gridwarden_twin.network.limits import Limits, resolve_limits
from gridwarden_twin.network.mapping import NetworkMapping, read_mapping
from gridwarden_twin.network.ties import tie
from gridwarden_twin.network_files import check_network, load_network, network_hash
from gridwarden_twin.operating_points.allocation import Allocation
from gridwarden_twin.settings import TwinSettings
from gridwarden_twin.solver import Branch, Solver

# The sample data's load peaks near this.
SAMPLE_PEAK_MW = 10_000


@dataclass(frozen=True, eq=False)
class Grid:
    name: str
    hash: str
    # What every reply that rests on this network has to say about it.
    caveats: tuple[str, ...]
    # Shared between threads, so only ever read. `solver.network_at` gives a copy.
    net: pandapowerNet
    elements: Elements
    mapping: NetworkMapping
    limits: Limits
    allocation: Allocation
    solver: Solver
    enforces_reactive_limits: bool

    @property
    def setup_hash(self) -> str:
        """All that a result depends on, apart from the measurements."""
        return digest(self.hash, self.mapping, self.allocation.scale, self.enforces_reactive_limits)

    def for_sample_data(self) -> "Grid":
        """Sample data is of Greek size. Unless the mapping has a scale, it is made to fit."""
        scale = float(f"{self.allocation.stored_load_mw / SAMPLE_PEAK_MW:.3g}")
        if self.mapping.scale or scale <= 0:
            return self
        return replace(self, allocation=replace(self.allocation, scale=scale))

    @property
    def buses(self) -> tuple[Element, ...]:
        return self.elements["bus"]

    @cached_property
    def branches(self) -> tuple[Element, ...]:
        """In the order of the solver's arrays."""
        return self.elements["line"] + self.elements["transformer"]

    @property
    def sources(self) -> tuple[str, ...]:
        return (f"network {self.name} (hash {self.hash[:12]})", *self.caveats)

    def element(self, branch: Branch) -> Element:
        return self._by_branch[branch]

    @cached_property
    def _by_branch(self) -> dict[Branch, Element]:
        return dict(zip(self.solver.branches, self.branches, strict=True))


def load_grid(settings: TwinSettings) -> Grid:
    """Blocks. Raises InvalidInputError for a network or a mapping that cannot be used."""
    mapping = read_mapping(settings.network_mapping) if settings.network_mapping else None
    limited = settings.enforce_reactive_limits
    if settings.network:
        net = load_network(settings.network)
        check_network(net, enforce_reactive_limits=limited)
        return build_grid(settings.network.name, net, mapping or NetworkMapping(), limited)
    # A mapping for the bundled model changes only the keys that it sets.
    changes = {key: getattr(mapping, key) for key in mapping.model_fields_set} if mapping else {}
    mapping = read_mapping(greece.MAPPING_FILE).model_copy(update=changes)
    grid = build_grid(greece.NAME, greece.build(), mapping, limited)
    return replace(grid, caveats=(greece.CAVEAT,))


def build_grid(
    name: str, net: pandapowerNet, mapping: NetworkMapping, enforce_reactive_limits: bool
) -> Grid:
    """Takes `net` over, and writes the limits in force to it."""
    # Before anything is written to it, so that it is the hash that `network check` prints.
    original_hash = network_hash(net)
    _apply_scaling(net)
    elements = list_elements(net)
    limits = resolve_limits(net, elements, mapping)
    limits.write_to(net)
    return Grid(
        name=name,
        hash=original_hash,
        caveats=(),
        net=net,
        elements=elements,
        limits=limits,
        mapping=mapping,
        allocation=tie(net, elements, mapping),
        solver=Solver(net, enforce_reactive_limits=enforce_reactive_limits),
        enforces_reactive_limits=enforce_reactive_limits,
    )


def _apply_scaling(net: pandapowerNet) -> None:
    """Otherwise an element's `scaling` would apply to the measured power allocated to it."""
    for table, columns in (
        (net.load, ["p_mw", "q_mvar"]),
        (net.sgen, ["p_mw", "q_mvar"]),
        (net.gen, ["p_mw"]),
    ):
        table[columns] = table[columns].mul(table["scaling"], axis=0)
        table["scaling"] = 1.0
