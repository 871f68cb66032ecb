"""Three-winding transformers, from powsybl's star of legs to pandapower's pairs of windings."""

import math
from typing import Any, NamedTuple

import pandapower as pp
from pandapower import pandapowerNet

from gridwarden_twin.network_files.powsybl.model import Model
from gridwarden_twin.solver.branches import UNRATED_MVA

_SIDES = {"1": "ONE", "2": "TWO", "3": "THREE"}


class _Leg(NamedTuple):
    nominal_kv: float
    bus: int
    # With the tap worked in.
    rated_kv: float
    rated_mva: float
    shift_degree: float
    # Per unit on 1 MVA.
    impedance: complex
    admittance: complex


def add_three_windings(net: pandapowerNet, model: Model) -> None:
    rows = model.table("3_windings_transformers", tuple(_SIDES))
    for side, name in _SIDES.items():
        # A limit is a current, which pandapower takes at the winding's rated voltage.
        limit = model.ratings_mva(rows["rated_u0"] / rows[f"rho{side}"], name)["permanent"]
        rows[f"mva{side}"] = limit.fillna(rows[f"rated_s{side}"]).fillna(UNRATED_MVA)
    for row in rows.to_dict("records"):
        legs = sorted((_leg(row, side) for side in _SIDES), key=lambda leg: -leg.nominal_kv)
        pp.create_transformer3w_from_parameters(
            net, name=row["name"], in_service=row["in_service"], **_parameters(*legs)
        )


def _leg(row: dict[Any, Any], side: str) -> _Leg:
    r, x, g, b = (row[f"{name}{side}_at_current_tap"] for name in "rxgb")
    base_ohm = row["rated_u0"] ** 2
    return _Leg(
        nominal_kv=row[f"kv{side}"],
        bus=row[f"bus{side}"],
        rated_kv=row["rated_u0"] / row[f"rho{side}"],
        rated_mva=row[f"mva{side}"],
        shift_degree=row[f"alpha{side}"],
        impedance=complex(r, x) / base_ohm,
        admittance=complex(g, b) * base_ohm,
    )


def _parameters(hv: _Leg, mv: _Leg, lv: _Leg) -> dict[str, float]:
    magnetising = hv.admittance + mv.admittance + lv.admittance
    parameters = {
        "pfe_kw": 1e3 * magnetising.real,
        "i0_percent": 100 * abs(magnetising) / hv.rated_mva,
        "shift_mv_degree": mv.shift_degree - hv.shift_degree,
        "shift_lv_degree": lv.shift_degree - hv.shift_degree,
    }
    for side, leg, partner in (("hv", hv, mv), ("mv", mv, lv), ("lv", lv, hv)):
        percent = 100 * (leg.impedance + partner.impedance) * min(leg.rated_mva, partner.rated_mva)
        parameters |= {
            f"{side}_bus": leg.bus,
            f"vn_{side}_kv": leg.rated_kv,
            f"sn_{side}_mva": leg.rated_mva,
            f"vk_{side}_percent": math.copysign(abs(percent), percent.imag),
            f"vkr_{side}_percent": percent.real,
        }
    return parameters
