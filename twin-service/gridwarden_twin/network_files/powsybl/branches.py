"""Lines and two-winding transformers."""

import numpy as np
import pandapower as pp
import pandas as pd
from pandapower import pandapowerNet

from gridwarden_twin.network_files import building
from gridwarden_twin.network_files.powsybl.model import BASE_MVA, Model
from gridwarden_twin.network_files.powsybl.three_windings import add_three_windings

_TWO_SIDES = ("1", "2")
# A bus that only the conversion needs. The real bus beside it carries the limits.
_UNWATCHED = {"min_vm_pu": 0.01, "max_vm_pu": 1.99}


def add_all(net: pandapowerNet, model: Model) -> None:
    halves = model.table("boundary_lines")
    halves = halves.join(model.ratings_mva(halves["kv"], "NONE"))
    lines = _rated(model, model.table("lines", _TWO_SIDES))
    lines = lines.assign(g=lines["g1"] + lines["g2"], b=lines["b1"] + lines["b2"])
    parts = [lines, _tie_lines(model, halves), _open_borders(net, model, halves)]
    lines = pd.concat([part for part in parts if len(part)] or [lines])
    lines, couplings = _at_one_voltage(net, lines)
    tables = [_pi_sections(lines).assign(is_transformer=False), _transformers(model), couplings]
    if filled := [table for table in tables if len(table)]:
        building.add_branches(net, pd.concat(filled, ignore_index=True))
    add_three_windings(net, model)


def _rated(model: Model, rows: pd.DataFrame) -> pd.DataFrame:
    sides = [model.ratings_mva(rows["kv1"], "ONE"), model.ratings_mva(rows["kv2"], "TWO")]
    return rows.join(pd.concat(sides).groupby(level=0).min())


def _tie_lines(model: Model, halves: pd.DataFrame) -> pd.DataFrame:
    """Each pair of halves as one line, so that an outage takes out both."""
    paired = halves[halves["paired"]].groupby("tie_line_id").filter(lambda pair: len(pair) == 2)
    return paired.groupby("tie_line_id").agg(
        name=("name", " + ".join),
        in_service=("in_service", "all"),
        bus1=("bus", "first"),
        bus2=("bus", "last"),
        kv1=("kv", "first"),
        kv2=("kv", "last"),
        **{column: (column, "sum") for column in ("r", "x", "g", "b")},
        **{column: (column, "min") for column in ("permanent", "temporary")},
    )


def _open_borders(net: pandapowerNet, model: Model, halves: pd.DataFrame) -> pd.DataFrame:
    """A half without a partner ends at a new bus, which draws the exchange."""
    rows = halves[~halves["paired"] & halves["in_service"]]
    if rows.empty:
        return rows
    names = rows["pairing_key"].where(rows["pairing_key"] != "", rows["name"])
    borders = pp.create_buses(net, len(rows), rows["kv"].to_numpy(), name=names.to_numpy())
    generation = model.network.get_boundary_lines_generation().reindex(rows.index)
    exchanges = rows[["name"]].assign(
        bus=borders,
        p_mw=generation["target_p"].astype(float).fillna(0) - rows["p0"],
        q_mvar=generation["target_q"].astype(float).fillna(0) - rows["q0"],
    )
    building.add_injections(net, "sgen", exchanges)
    return rows.assign(bus1=rows["bus"], bus2=borders, kv1=rows["kv"], kv2=rows["kv"])


def _at_one_voltage(net: pandapowerNet, lines: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Neighbours call one voltage 380 or 400 kV, and a pandapower line cannot join the two.

    The line's second end moves to a new bus of the first end's nominal voltage. A coupling without
    impedance, which N-1 leaves alone, keeps that bus at the same kilovolts as the real one.
    """
    is_mixed = lines["kv1"] != lines["kv2"]
    if not is_mixed.any():
        return lines, pd.DataFrame()
    mixed = lines[is_mixed]
    names = ("Coupling of " + mixed["name"]).to_numpy()
    ends = pp.create_buses(net, len(mixed), mixed["kv1"].to_numpy(), name=names, **_UNWATCHED)
    couplings = mixed.assign(name=names, bus1=ends, r=0.0, x=0.0, g=0.0, b=0.0, in_service=True)
    couplings = _pi_sections(couplings.assign(permanent=np.nan)).assign(
        tap=mixed["kv2"] / mixed["kv1"], is_transformer=True, n1=False
    )
    net[building.NOTES].append("Lines between two nominal voltages end in an ideal coupling.")
    lines = lines.assign(kv2=lines["kv1"])
    lines.loc[is_mixed, "bus2"] = ends
    return lines, couplings


def _transformers(model: Model) -> pd.DataFrame:
    rows = _rated(model, model.table("2_windings_transformers", _TWO_SIDES))
    rows = rows.assign(
        permanent=rows["permanent"].fillna(rows["rated_s"]),
        **{name: rows[f"{name}_at_current_tap"] for name in ("r", "x", "g", "b")},
    )
    return _pi_sections(rows).assign(
        tap=rows["kv2"] / (rows["rho"] * rows["kv1"]),
        shift_degree=-rows["alpha"],
        is_transformer=True,
    )


def _pi_sections(rows: pd.DataFrame) -> pd.DataFrame:
    """From ohms and siemens, which powsybl refers to the second side."""
    base_ohm = rows["kv2"] ** 2 / BASE_MVA
    temporary_percent = 100 * rows["temporary"] / rows["permanent"]
    return rows[["name", "in_service"]].assign(
        start=rows["bus1"],
        end=rows["bus2"],
        r=rows["r"] / base_ohm,
        x=rows["x"] / base_ohm,
        g=rows["g"] * base_ohm,
        b=rows["b"] * base_ohm,
        tap=1.0,
        shift_degree=0.0,
        rating_mva=rows["permanent"],
        max_loading_percent_nminus1=temporary_percent.where(temporary_percent > 100),
        n1=True,
    )
