"""MATPOWER cases of version 2. A bus's index is its number less one."""

from pathlib import Path
from typing import Any

import numpy as np
import pandapower as pp
import pandas as pd
from pandapower import pandapowerNet
from scipy.io import loadmat

from gridwarden_twin.network_files import building, matlab
from gridwarden_twin.network_files.names import FILE_NUMBER
from gridwarden_twin.network_files.refusal import InvalidNetworkError

_COLUMNS = {
    "bus": "number type pd qd gs bs area vm va kv zone vmax vmin",
    "gen": "bus pg qg qmax qmin vg mbase status pmax pmin",
    "branch": "start end r x b rate_a rate_b rate_c tap shift_degree status",
    "dcline": "start end status pf pt qf qt vf vt pmin pmax qminf qmaxf qmint qmaxt loss0 loss1",
}
_PV, _SLACK, _ISOLATED = 2, 3, 4
_ASSUMED_KV = 100.0


def read_m(path: Path) -> pandapowerNet:
    return _network(matlab.read_fields(path.read_text(encoding="utf-8-sig", errors="replace")))


def read_mat(path: Path) -> pandapowerNet:
    variables = loadmat(path, simplify_cells=True)
    structs = [value for value in variables.values() if isinstance(value, dict) and "bus" in value]
    if len(structs) > 1:
        raise InvalidNetworkError(f"{path.name} holds more than one case")
    return _network(structs[0] if structs else variables)


def _network(case: dict[str, Any]) -> pandapowerNet:
    if missing := [name for name in ("baseMVA", "bus", "gen", "branch") if name not in case]:
        raise InvalidNetworkError(f"the case has no {', '.join(missing)}")
    if not float(case["baseMVA"]) > 0:
        raise InvalidNetworkError("its baseMVA must be above zero")
    bus = _table(case, "bus")
    bus.index = pd.Index(bus["number"].astype(int) - 1)
    if (wrong := bus.index.duplicated() | (bus.index < 0)).any():
        raise InvalidNetworkError(
            f"the bus number {bus.index[wrong][0] + 1} is repeated or below 1"
        )
    net = building.new_network(_buses(case, bus), float(case["baseMVA"]))
    if (bus["kv"] == 0).any():
        building.note(net, f"Buses with no base voltage were given {_ASSUMED_KV:g} kV.")
    _add_demand(net, bus)
    building.add_generators(net, _generators(_connected(case, "gen", bus), bus))
    building.add_branches(net, _branches(_connected(case, "branch", bus), bus))
    if np.size(case.get("dcline", [])):
        _add_dc_lines(net, _connected(case, "dcline", bus))
    return net


def _table(case: dict[str, Any], name: str) -> pd.DataFrame:
    columns = _COLUMNS[name].split()
    values = np.array(case[name], dtype=float, ndmin=2)
    if values.shape[1] < len(columns):
        raise InvalidNetworkError(f"its {name} table needs rows of {len(columns)} values or more")
    table = pd.DataFrame(values[:, : len(columns)], columns=columns)
    if (gaps := table.isna().any(axis=1)).any():
        raise InvalidNetworkError(f"row {gaps.argmax() + 1} of {name} holds NaN")
    return table


def _connected(case: dict[str, Any], name: str, bus: pd.DataFrame) -> pd.DataFrame:
    table = _table(case, name)
    for column in table.filter(["bus", "start", "end"]):
        if (unknown := ~table[column].isin(bus["number"])).any():
            raise InvalidNetworkError(f"row {unknown.argmax() + 1} of {name} names an unknown bus")
        table[column] = table[column].astype(int) - 1
    return table.assign(in_service=table["status"] > 0, name=None)


def _buses(case: dict[str, Any], bus: pd.DataFrame) -> pd.DataFrame:
    names = case.get("bus_name", bus.index + 1)
    if len(names) != len(bus):
        raise InvalidNetworkError(f"its bus_name has {len(names)} names for {len(bus)} buses")
    return pd.DataFrame(
        {
            "name": [str(name).strip() for name in names],
            FILE_NUMBER: bus["number"].astype(int),
            "vn_kv": bus["kv"].replace(0, _ASSUMED_KV),
            "in_service": bus["type"] != _ISOLATED,
            "min_vm_pu": bus["vmin"],
            "max_vm_pu": bus["vmax"],
            # One value throughout is a flat start, and no solved state.
            building.STORED_VOLTAGE: bus["vm"] if bus["vm"].nunique() > 1 else np.nan,
        }
    )


def _add_demand(net: pandapowerNet, bus: pd.DataFrame) -> None:
    for table, p_mw, q_mvar in (
        ("load", bus["pd"].clip(lower=0), bus["qd"].where(bus["pd"] >= 0, 0)),
        ("sgen", -bus["pd"].clip(upper=0), -bus["qd"].where(bus["pd"] < 0, 0)),
        ("shunt", bus["gs"], -bus["bs"]),
    ):
        rows = pd.DataFrame({"bus": bus.index, "p_mw": p_mw, "q_mvar": q_mvar})
        building.add_injections(net, table, rows[(p_mw != 0) | (q_mvar != 0)])


def _generators(gen: pd.DataFrame, bus: pd.DataFrame) -> pd.DataFrame:
    bus_type = gen["bus"].map(bus["type"])
    limits = gen[["pmin", "pmax", "qmin", "qmax"]].replace([np.inf, -np.inf], np.nan)
    return gen.assign(
        p_mw=gen["pg"],
        q_mvar=gen["qg"],
        vm_pu=gen["vg"],
        min_p_mw=limits["pmin"],
        max_p_mw=limits["pmax"],
        min_q_mvar=limits["qmin"],
        max_q_mvar=limits["qmax"],
        holds_voltage=bus_type == _PV,
        at_slack_bus=bus_type == _SLACK,
    )


def _branches(branch: pd.DataFrame, bus: pd.DataFrame) -> pd.DataFrame:
    tap = branch["tap"].replace(0, 1)
    rating = branch["rate_a"].replace([0, np.inf], np.nan)
    same_level = branch["start"].map(bus["kv"]) == branch["end"].map(bus["kv"])
    # Rating B is the short-term one.
    temporary = (100 * branch["rate_b"] / rating).where(branch["rate_b"] > rating)
    return branch.assign(
        g=0.0,
        tap=tap,
        rating_mva=rating,
        max_loading_percent_nminus1=temporary,
        is_transformer=(tap != 1) | (branch["shift_degree"] != 0) | ~same_level,
    )


def _add_dc_lines(net: pandapowerNet, dcline: pd.DataFrame) -> None:
    for row in dcline.to_dict("records"):
        pp.create_dcline(
            net,
            row["start"],
            row["end"],
            p_mw=row["pf"],
            loss_percent=100 * row["loss1"],
            loss_mw=row["loss0"],
            vm_from_pu=row["vf"],
            vm_to_pu=row["vt"],
            min_q_from_mvar=row["qminf"],
            max_q_from_mvar=row["qmaxf"],
            min_q_to_mvar=row["qmint"],
            max_q_to_mvar=row["qmaxt"],
            in_service=row["in_service"],
        )
