"""Small networks, each with a feature that a fast solver can get wrong."""

from functools import cache

import pandapower as pp


def _line(net, start, end, km=40, **options):
    return pp.create_line_from_parameters(net, start, end, km, 0.06, 0.4, 9, 0.6, **options)


def ring():
    """Five buses in a ring with a chord, and a spur to bus 5 that holds a load and a wind farm."""
    net = pp.create_empty_network(sn_mva=100)
    pp.create_buses(net, 6, 220)
    for start, end in [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0), (1, 3), (4, 5)]:
        _line(net, start, end)
    pp.create_ext_grid(net, 0, vm_pu=1.02)
    pp.create_gen(net, 2, 60, vm_pu=1.02, min_q_mvar=-15, max_q_mvar=25)
    pp.create_gen(net, 3, 30, vm_pu=1.01, min_q_mvar=-10, max_q_mvar=12)
    pp.create_loads(net, [1, 3, 4, 5], p_mw=[70, 50, 40, 20], q_mvar=[25, 15, 10, 5])
    pp.create_sgen(net, 5, 8, q_mvar=3, min_q_mvar=-1, max_q_mvar=1)
    return net


def switches():
    net = ring()
    fused, parted, behind_impedance = pp.create_buses(net, 3, 220)
    pp.create_switch(net, 1, fused, "b")
    pp.create_switch(net, 1, parted, "b", closed=False)
    pp.create_switch(net, 2, behind_impedance, "b", z_ohm=0.5)
    pp.create_loads(net, [fused, parted, behind_impedance], p_mw=10, q_mvar=2)
    _line(net, parted, 4)
    pp.create_switch(net, 2, _line(net, 0, 2), "l", closed=False)
    return net


def parallel_branches():
    net = ring()
    net.line.loc[0, ["parallel", "df"]] = 2, 0.8
    _line(net, 1, 2)
    low = pp.create_bus(net, 110)
    pp.create_transformer(net, 3, low, "100 MVA 220/110 kV", parallel=2, df=0.9, tap_pos=3)
    pp.create_transformer_from_parameters(
        net, 4, low, 80, 225, 110, 0.3, 11, 40, 0.1, shift_degree=4
    )
    pp.create_load(net, low, 45, 10)
    return net


def three_windings():
    net = ring()
    middle, low = pp.create_buses(net, 2, [110, 20])
    pp.create_transformer3w_from_parameters(
        *(net, 1, middle, low, 220, 112, 20, 100, 80, 30, 11, 7, 9, 0.3, 0.3, 0.3, 35, 0.2),
        shift_lv_degree=150,
    )
    pp.create_transformer(net, 3, middle, "100 MVA 220/110 kV")
    pp.create_loads(net, [middle, low], p_mw=[30, 15], q_mvar=[8, 4])
    return net


def gapped_indices():
    net = ring()
    for index, kv in ((40, 220), (17, 220), (23, 110)):
        pp.create_bus(net, kv, index=index)
    for index, start, end in ((90, 2, 40), (31, 40, 17), (55, 17, 0)):
        _line(net, start, end, index=index)
    pp.create_transformer(net, 17, 23, "100 MVA 220/110 kV", index=12)
    pp.create_load(net, 23, 25, 5, index=77)
    pp.create_load(net, 40, 15, 5, index=9)
    pp.create_gen(net, 40, 20, vm_pu=1.015, index=8)
    return net


def out_of_service():
    net = ring()
    dead, unconnected = pp.create_bus(net, 220, in_service=False), pp.create_bus(net, 220)
    _line(net, 1, dead)
    _line(net, 0, 3, in_service=False)
    pp.create_loads(net, [dead, unconnected, 5], p_mw=10, in_service=[True, True, False])
    pp.create_gen(net, unconnected, 10)
    net.load["scaling"], net.gen["scaling"], net.sgen["scaling"] = 0.9, 1.2, 0.5
    return net


def several_external_grids():
    net = ring()
    pp.create_ext_grid(net, 5, vm_pu=1.01, va_degree=-2)
    first, second = pp.create_buses(net, 2, 220)
    pp.create_ext_grid(net, first, va_degree=10)
    _line(net, first, second)
    pp.create_load(net, second, 12, 3)
    return net


def slack_on_a_spur():
    net = ring()
    net.ext_grid["bus"] = 5
    pp.create_shunt(net, 5, q_mvar=5, p_mw=1)
    return net


def shared_buses():
    net = ring()
    net.ext_grid["in_service"] = False
    pp.create_gen(net, 0, 10, vm_pu=1.02, slack=True, min_q_mvar=-1, max_q_mvar=1)
    pp.create_gen(net, 2, 15, vm_pu=1.02, min_q_mvar=-5, max_q_mvar=4)
    pp.create_load(net, 0, 10, 2)
    return net


def equivalents():
    net = ring()
    pp.create_ward(net, 5, 3, 1, 2, 1)
    pp.create_xward(net, 1, 4, 1, 1, 1, 2, 60, 1.0)
    pp.create_impedance(net, 0, 2, 0.01, 0.1, 100)
    pp.create_storage(net, 5, -4, 10)
    pp.create_motor(net, 4, 5, 0.9)
    pp.create_dcline(net, 0, 4, 15, 1, 0.1, 1.02, 1.005)
    return net


def near_collapse():
    """It holds while intact, and not without one of the two lines that feed bus 6."""
    net = ring()
    far = pp.create_bus(net, 220)
    _line(net, 0, far, km=200)
    _line(net, 0, far, km=220)
    pp.create_load(net, far, 290, 40)
    return net


def voltage_dependent_loads():
    net = ring()
    net.load["const_z_p_percent"] = 40.0
    return net


def distributed_slack():
    net = ring()
    net.gen["slack_weight"] = 1.0
    pp.set_user_pf_options(net, distributed_slack=True)
    return net


def asymmetric_impedance():
    net = ring()
    pp.create_impedance(net, 0, 2, 0.01, 0.1, 100, xtf_pu=0.12)
    return net


def static_compensator():
    net = ring()
    pp.create_svc(net, 4, 1, -10, 1.0, 145)
    return net


@cache
def built(builder):
    """Shared between tests, so not to be changed."""
    return builder()
