"""An approximation of the Greek 400 kV system. docs/greek-model.md explains each parameter."""

from pathlib import Path
from typing import Any

import pandapower as pp
import pandas as pd
from pandapower import pandapowerNet

NAME = "Greek 400 kV model"
CAVEAT = (
    "the bundled model is an approximation, derated on purpose, and shows no real risk in Greece"
)
MAPPING_FILE = Path(__file__).with_name("mapping.toml")

_VOLTAGE_KV = 400
_SET_POINT_PU = 1.02
# Under half of a real circuit's rating, so that there is something to study.
_RATING_KA = 0.96
_CAPACITANCE_NF_PER_KM = 11.5
_CHARGING_MVAR_PER_KM = _VOLTAGE_KV**2 * 314.16 * _CAPACITANCE_NF_PER_KM * 1e-9
_COMPENSATED_SHARE = 0.5
_STORED_LOAD_MW = 5600
_MVAR_PER_MW = 0.3287  # a power factor of 0.95
_EQUIVALENT_OHM = 60
_AC_BORDERS = ("Albania", "North Macedonia west", "North Macedonia east", "Bulgaria", "Turkey")


def build() -> pandapowerNet:
    net = pp.create_empty_network(name=NAME, sn_mva=100)
    stations = _table("stations")
    bus = {row.name: _add_station(net, row) for row in stations}
    _add_circuits(net, bus)
    _add_reactors(net)
    for plant in _table("plants"):
        pp.create_gen(
            net,
            bus[plant.station],
            p_mw=0.4 * plant.capacity_mw,
            vm_pu=_SET_POINT_PU,
            name=f"{plant.name} {plant.fuel}",
            max_p_mw=plant.capacity_mw,
            min_q_mvar=-0.3 * plant.capacity_mw,
            max_q_mvar=0.5 * plant.capacity_mw,
        )
    _add_neighbours(net, bus)
    return net


def _table(name: str) -> list[Any]:
    return list(pd.read_csv(Path(__file__).with_name(f"{name}.csv")).itertuples())


def _add_bus(net: pandapowerNet, name: str, latitude: float, longitude: float) -> int:
    geodata = (longitude, latitude)
    return int(
        pp.create_bus(net, _VOLTAGE_KV, name, geodata=geodata, min_vm_pu=0.95, max_vm_pu=1.05)
    )


def _add_station(net: pandapowerNet, station: Any) -> int:
    bus = _add_bus(net, station.name, station.latitude, station.longitude)
    if p_mw := _STORED_LOAD_MW * station.load_percent / 100:
        pp.create_load(net, bus, p_mw, p_mw * _MVAR_PER_MW, name=f"{station.name} load")
    for fuel, capacity_mw in (("wind", station.wind_mw), ("solar", station.solar_mw)):
        if capacity_mw:
            pp.create_sgen(net, bus, 0, name=f"{station.name} {fuel}", max_p_mw=capacity_mw)
    return bus


def _add_circuits(net: pandapowerNet, bus: dict[str, int]) -> None:
    corridors = pd.DataFrame(_table("corridors"))
    circuits = corridors.loc[corridors.index.repeat(corridors["circuits"])]
    ordinals = circuits.groupby(["start", "end"]).cumcount() + 1
    pp.create_lines_from_parameters(
        net,
        circuits["start"].map(bus).to_numpy(),
        circuits["end"].map(bus).to_numpy(),
        circuits["length_km"].to_numpy(float),
        r_ohm_per_km=0.03,
        x_ohm_per_km=0.32,
        c_nf_per_km=_CAPACITANCE_NF_PER_KM,
        max_i_ka=_RATING_KA,
        name=list(circuits["start"] + " - " + circuits["end"] + " " + ordinals.astype(str)),
        max_loading_percent=100.0,
    )


def _add_reactors(net: pandapowerNet) -> None:
    """Without them, the lines' charging lifts light-load voltages past the limit."""
    ends = net.line.melt("length_km", ["from_bus", "to_bus"], value_name="bus")
    charging_mvar = ends.groupby("bus")["length_km"].sum() / 2 * _CHARGING_MVAR_PER_KM
    pp.create_shunts(net, charging_mvar.index, (_COMPENSATED_SHARE * charging_mvar).round().array)


def _add_neighbours(net: pandapowerNet, bus: dict[str, int]) -> None:
    """A slack on each tie would hold all borders at one angle, and overload them every hour."""
    continent = _add_bus(net, "Continental Europe", 42.3, 22.0)
    pp.create_ext_grid(net, continent, vm_pu=_SET_POINT_PU, name="Continental Europe")
    x_pu = _EQUIVALENT_OHM * net.sn_mva / _VOLTAGE_KV**2
    for border in _AC_BORDERS:
        pp.create_impedance(net, continent, bus[border], 0, x_pu, net.sn_mva, name=border)
        pp.create_sgen(net, bus[border], 0, name=f"{border} interconnector")
    pp.create_sgen(net, bus["Arachthos"], 0, name="Italy interconnector")
