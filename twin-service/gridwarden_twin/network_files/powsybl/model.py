"""pypowsybl's tables, with buses numbered and limits looked up."""

from typing import Any

import numpy as np
import pandas as pd

from gridwarden_twin.network_files.building import STORED_VOLTAGE
from gridwarden_twin.network_files.names import FILE_NUMBER

BASE_MVA = 100.0
_PERMANENT = -1
# powsybl's duration for a limit that has none.
_UNBOUNDED_S = 2**31 - 1


class Model:
    """A bus here is what closed switches join, so the network needs no switches."""

    def __init__(self, network: Any) -> None:
        self.network = network
        self._levels = network.get_voltage_levels()
        self._buses = network.get_buses().join(
            self._levels.drop(columns="name"), on="voltage_level_id"
        )
        self._numbers = pd.Series(np.arange(len(self._buses)), self._buses.index)
        self._first_of_level = self._numbers.groupby(self._buses["voltage_level_id"]).first()
        limits = network.get_operational_limits().reset_index()
        self._limits = limits[(limits["value"] > 0) & (limits["value"] < 1e6)]

    def bus_table(self) -> pd.DataFrame:
        buses, kv = self._buses, self._buses["nominal_v"]
        parts = self.network.get_bus_breaker_view_buses()
        names = _names(parts).groupby(parts["bus_id"]).first()
        table = pd.DataFrame(
            {
                "name": names.reindex(buses.index).fillna(_names(buses)),
                "vn_kv": kv,
                "in_service": True,
                "min_vm_pu": buses["low_voltage_limit"] / kv,
                "max_vm_pu": buses["high_voltage_limit"] / kv,
                STORED_VOLTAGE: (buses["v_mag"] / kv).where(buses["v_mag"] > 0),
            }
        )
        # The PSS/E converter keeps a bus's number in its id.
        numbers = parts.index.to_series().str.extract("^B([0-9]{1,9})$")[0].astype(float)
        numbers = numbers.groupby(parts["bus_id"]).min().reindex(buses.index)
        if numbers.notna().all():
            table[FILE_NUMBER] = numbers.astype(int)
        return table.reset_index(drop=True)

    def bus_numbers(self, bus_ids: "pd.Series[str]") -> "pd.Series[float]":
        return bus_ids.map(self._numbers).astype(float)

    def table(self, name: str, sides: tuple[str, ...] = ("",)) -> pd.DataFrame:
        """With `in_service`, and `bus` and `kv` for each side.

        An element that is open at any side is out of service, and shown at the first bus of its
        voltage level. One in a voltage level without any bus is left out.
        """
        table: pd.DataFrame = getattr(self.network, f"get_{name}")(all_attributes=True)
        table = table.assign(name=_names(table), in_service=True)
        for side in sides:
            level, bus = table[f"voltage_level{side}_id"], self.bus_numbers(table[f"bus{side}_id"])
            table["in_service"] &= bus.notna() & table[f"connected{side}"]
            table[f"bus{side}"] = bus.fillna(level.map(self._first_of_level).astype(float))
            table[f"kv{side}"] = level.map(self._levels["nominal_v"]).astype(float)
        buses = [f"bus{side}" for side in sides]
        return table.dropna(subset=buses).astype(dict.fromkeys(buses, int))

    def ratings_mva(self, kv: "pd.Series[float]", side: str) -> pd.DataFrame:
        """At one side of the elements in `kv`: `permanent`, and the longest-lasting `temporary`."""
        limits = self._limits[self._limits["side"] == side]
        per_ampere = np.sqrt(3) * limits["element_id"].map(kv).astype(float) / 1e3
        limits = limits.assign(
            mva=limits["value"] * per_ampere.where(limits["type"] == "CURRENT", 1.0)
        )
        duration_s = limits["acceptable_duration"]
        kinds = {
            "permanent": duration_s == _PERMANENT,
            "temporary": duration_s.between(1, _UNBOUNDED_S - 1),
        }
        lowest = {
            kind: limits[rows].groupby("element_id")["mva"].min() for kind, rows in kinds.items()
        }
        return pd.DataFrame(lowest).reindex(kv.index).astype(float)


def _names(table: pd.DataFrame) -> "pd.Series[str]":
    return table["name"].where(table["name"] != "", table.index.to_series()).astype(str).str.strip()
