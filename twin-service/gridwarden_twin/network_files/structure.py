"""Faults in the tables that would otherwise show only as an obscure failure of the power flow."""

import numpy as np
import pandas as pd
from pandapower import element_bus_tuples, pandapowerNet

from gridwarden_twin.network_files.refusal import InvalidNetworkError

_NUMBERS = {
    "bus": ["vn_kv"],
    "line": ["length_km", "r_ohm_per_km", "x_ohm_per_km", "c_nf_per_km", "parallel", "df"],
    "trafo": ["sn_mva", "vn_hv_kv", "vn_lv_kv", "vk_percent", "vkr_percent", "parallel", "df"],
    "trafo3w": ["vk_hv_percent", "vk_mv_percent", "vk_lv_percent"],
    "load": ["p_mw", "q_mvar", "scaling"],
    "sgen": ["p_mw", "q_mvar", "scaling"],
    "gen": ["p_mw", "vm_pu", "scaling"],
    "ext_grid": ["vm_pu", "va_degree"],
}
_POSITIVE = {"vn_kv", "length_km", "parallel", "df", "sn_mva", "vn_hv_kv", "vn_lv_kv", "vm_pu"}


def require_sound_tables(net: pandapowerNet) -> None:
    if net.bus.empty:
        raise InvalidNetworkError("it has no buses")
    for name, columns in _NUMBERS.items():
        table = net[name]
        _refuse(name, table, table.index.duplicated(), "occurs twice")
        for column in columns:
            values = pd.to_numeric(table[column], errors="coerce").astype(float)
            _refuse(name, table, ~np.isfinite(values), f"has no number for {column}")
            if column in _POSITIVE:
                _refuse(name, table, values <= 0, f"needs a {column} above zero")
        if "n1" in table:
            flags = table["n1"].isin([True, False]) | table["n1"].isna()
            _refuse(name, table, ~flags, "has an n1 that is neither true nor false")
    for name, column in element_bus_tuples():
        unknown = ~net[name][column].isin(net.bus.index)
        _refuse(name, net[name], unknown, f"has a {column} that is not among the buses")
    shorted = net.line["in_service"] & (net.line["x_ohm_per_km"] == 0)
    _refuse("line", net.line, shorted, "has no reactance; make it a closed switch")


def _refuse(name: str, table: pd.DataFrame, faulty: "np.typing.ArrayLike", fault: str) -> None:
    if len(labels := table.index[np.asarray(faulty, dtype=bool)]):
        raise InvalidNetworkError(f"{name} {labels[0]} {fault}")
