"""Everything that stands at one bus."""

import numpy as np
import pandas as pd
from pandapower import pandapowerNet

from gridwarden_twin.network_files import building
from gridwarden_twin.network_files.building import STORED_VOLTAGE
from gridwarden_twin.network_files.powsybl.model import Model

_ELEMENT = ["bus", "name", "in_service"]
# powsybl writes the largest float for no limit.
_UNLIMITED = 1e9


def add_all(net: pandapowerNet, model: Model) -> None:
    loads, shunts = model.table("loads"), model.table("shunt_compensators")
    batteries = model.table("batteries")
    rectifiers = _converters(net, model, "lcc_converter_stations")
    drawn_mvar = rectifiers["target_p"].abs() * np.tan(np.arccos(rectifiers["power_factor"]))
    for table, rows, p_mw, q_mvar in (
        ("load", loads, loads["p0"], loads["q0"]),
        ("shunt", shunts, shunts["g"] * shunts["kv"] ** 2, -shunts["b"] * shunts["kv"] ** 2),
        ("sgen", batteries, batteries["target_p"], batteries["target_q"]),
        ("sgen", rectifiers, rectifiers["target_p"], -drawn_mvar),
    ):
        building.add_injections(net, table, rows[_ELEMENT].assign(p_mw=p_mw, q_mvar=q_mvar))

    generators = model.table("generators")
    generators["at_slack_bus"] = generators["bus"].isin(_slack_buses(net, model, generators))
    sources = [generators, _converters(net, model, "vsc_converter_stations"), _compensators(model)]
    controllers = [_controllers(net, model, rows) for rows in sources if len(rows)]
    if controllers:
        building.add_generators(net, pd.concat(controllers))


def _slack_buses(net: pandapowerNet, model: Model, generators: pd.DataFrame) -> list[float]:
    running = generators[generators["in_service"]]
    marked = model.bus_numbers(model.network.get_extensions("slackTerminal")["bus_id"])
    if buses := marked[marked.isin(running["bus"])].tolist():
        return buses
    priority = model.network.get_extensions("referencePriorities")["priority"]
    priority = priority[(priority > 0) & priority.index.isin(running.index)]
    if len(priority):
        return [running["bus"][priority.idxmin()]]
    building.note(net, "The file names no slack, so the generator that produces most is the slack.")
    regulating = running[running["voltage_regulator_on"]]
    return regulating.nlargest(1, "target_p")["bus"].tolist()


def _converters(net: pandapowerNet, model: Model, kind: str) -> pd.DataFrame:
    """The ends of DC links, with `target_p` as what they feed into the AC grid."""
    stations = model.table(kind)
    if len(stations):
        building.note(net, "The ends of DC links are fixed injections, without losses.")
    links = model.network.get_hvdc_lines().reindex(stations["hvdc_line_id"])
    links.index = stations.index
    is_first = links["converter_station1_id"] == stations.index
    first_draws = links["converters_mode"] == "SIDE_1_RECTIFIER_SIDE_2_INVERTER"
    p_mw = links["target_p"].astype(float).fillna(0)
    return stations.assign(target_p=p_mw.where(is_first != first_draws, -p_mw))


def _compensators(model: Model) -> pd.DataFrame:
    rows = model.table("static_var_compensators")
    return rows.assign(
        target_p=0.0,
        # A compensator's set point is what it draws.
        target_q=-rows["target_q"].where(rows["regulating"], 0.0),
        voltage_regulator_on=rows["regulating"] & (rows["regulation_mode"] == "VOLTAGE"),
        min_q_at_target_p=rows["b_min"] * rows["kv"] ** 2,
        max_q_at_target_p=rows["b_max"] * rows["kv"] ** 2,
    )


def _controllers(net: pandapowerNet, model: Model, rows: pd.DataFrame) -> pd.DataFrame:
    """pandapower holds only a generator's own bus, so a remote set point is brought home."""
    regulated = model.bus_numbers(rows["regulated_bus_id"]).fillna(rows["bus"]).astype(int)
    target_pu = rows["target_v"] / regulated.map(net.bus["vn_kv"])
    stored_pu = rows["bus"].map(net.bus[STORED_VOLTAGE])
    is_remote = regulated != rows["bus"]
    if (is_remote & rows["voltage_regulator_on"] & rows["in_service"]).any():
        building.note(
            net,
            "Units that regulate a remote bus hold their own bus instead: at its stored voltage, "
            "or else at the remote set point.",
        )
    vm_pu = target_pu.where(~is_remote & (target_pu > 0), stored_pu).fillna(target_pu)
    limits = rows.reindex(columns=["min_p", "max_p", "min_q_at_target_p", "max_q_at_target_p"])
    limits = limits.where(limits.abs() < _UNLIMITED)
    limits.columns = pd.Index(["min_p_mw", "max_p_mw", "min_q_mvar", "max_q_mvar"])
    return pd.concat([rows[_ELEMENT], limits], axis=1).assign(
        p_mw=rows["target_p"],
        q_mvar=rows["target_q"].fillna(0),
        vm_pu=vm_pu.fillna(1.0),
        holds_voltage=rows["voltage_regulator_on"],
        at_slack_bus=rows.get("at_slack_bus", False),
    )
