"""An approximation of the Greek 400 kV system. docs/greek-model.md explains each parameter."""

from pathlib import Path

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
_CONTINENT = "Continental Europe"
_AC_BORDERS = ("Albania", "North Macedonia west", "North Macedonia east", "Bulgaria", "Turkey")


def build() -> pandapowerNet:
    net = pp.create_empty_network(name=NAME, sn_mva=100)
    stations = _table("stations")
    places = zip(stations["longitude"], stations["latitude"], strict=True)
    bus = _add_buses(net, dict(zip(stations["name"], places, strict=True)))
    _add_demand_and_renewables(net, stations.assign(bus=stations["name"].map(bus)))
    _add_circuits(net, bus)
    _add_reactors(net)
    _add_plants(net, bus)
    _add_neighbours(net, bus)
    return net


def _table(name: str) -> pd.DataFrame:
    return pd.read_csv(Path(__file__).with_name(f"{name}.csv"))


def _add_buses(net: pandapowerNet, places: dict[str, tuple[float, float]]) -> dict[str, int]:
    """A place is a longitude and a latitude."""
    numbers = pp.create_buses(
        net,
        len(places),
        _VOLTAGE_KV,
        name=list(places),
        geodata=list(places.values()),
        min_vm_pu=0.95,
        max_vm_pu=1.05,
    )
    return dict(zip(places, map(int, numbers), strict=True))


def _add_demand_and_renewables(net: pandapowerNet, stations: pd.DataFrame) -> None:
    loaded = stations[stations["load_percent"] > 0]
    p_mw = (_STORED_LOAD_MW * loaded["load_percent"] / 100).to_numpy()
    names = list(loaded["name"] + " load")
    pp.create_loads(net, loaded["bus"].to_numpy(), p_mw, p_mw * _MVAR_PER_MW, name=names)
    parks = stations.melt(["bus", "name"], ["wind_mw", "solar_mw"], "fuel", "capacity_mw")
    parks = parks[parks["capacity_mw"] > 0].sort_values("bus", kind="stable")
    pp.create_sgens(
        net,
        parks["bus"].to_numpy(),
        0,
        name=list(parks["name"] + " " + parks["fuel"].str.removesuffix("_mw")),
        max_p_mw=parks["capacity_mw"].to_numpy(float),
    )


def _add_plants(net: pandapowerNet, bus: dict[str, int]) -> None:
    plants = _table("plants")
    capacity_mw = plants["capacity_mw"].to_numpy(float)
    pp.create_gens(
        net,
        plants["station"].map(bus).to_numpy(),
        p_mw=0.4 * capacity_mw,
        vm_pu=_SET_POINT_PU,
        name=list(plants["name"] + " " + plants["fuel"]),
        max_p_mw=capacity_mw,
        min_q_mvar=-0.3 * capacity_mw,
        max_q_mvar=0.5 * capacity_mw,
    )


def _add_circuits(net: pandapowerNet, bus: dict[str, int]) -> None:
    corridors = _table("corridors")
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
    continent = _add_buses(net, {_CONTINENT: (22.0, 42.3)})[_CONTINENT]
    pp.create_ext_grid(net, continent, vm_pu=_SET_POINT_PU, name=_CONTINENT)
    x_pu = _EQUIVALENT_OHM * net.sn_mva / _VOLTAGE_KV**2
    for border in _AC_BORDERS:
        pp.create_impedance(net, continent, bus[border], 0, x_pu, net.sn_mva, name=border)
    ties = {**{border: bus[border] for border in _AC_BORDERS}, "Italy": bus["Arachthos"]}
    pp.create_sgens(net, list(ties.values()), 0, name=[f"{name} interconnector" for name in ties])
