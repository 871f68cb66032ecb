"""The twin's facts, against a plain `runpp` on what `network export` writes."""

import asyncio
import re
from pathlib import Path

import pandapower as pp
import pandapower.networks
import pytest
from click.testing import CliRunner

from gridwarden_cli.main import gridwarden
from tests.support.twin import GREEK_PEAK, running_twin, saved, town_network, values

DOCS = Path(__file__).parents[3] / "docs"


def documented_mapping():
    return re.search(r"```toml\n(.*?)```", (DOCS / "own-network.md").read_text(), re.DOTALL)[1]


async def export(folder, *options):
    arguments = ["network", "export", "--data-dir", folder, "--out", folder / "case.json", *options]
    return await asyncio.to_thread(CliRunner().invoke, gridwarden, list(map(str, arguments)))


def plain_facts(net, outages=()):
    for table, index in outages:
        net[table].loc[index, "in_service"] = False
    pp.runpp(net, numba=False)
    for table, index in outages:
        net[table].loc[index, "in_service"] = True
    vm_pu, loading = net.res_bus["vm_pu"], net.res_line["loading_percent"]
    limit = net.line["max_loading_percent_nminus1" if outages else "max_loading_percent"]
    return {
        "voltage_violations": ((vm_pu < net.bus.min_vm_pu) | (vm_pu > net.bus.max_vm_pu)).sum(),
        "line_overloads": (loading > limit).sum(),
        "max_line_loading": round(loading.max(), 2),
        "min_voltage": round(vm_pu.min(), 4),
        "max_voltage": round(vm_pu.max(), 4),
    }


@pytest.mark.parametrize(
    ("network", "outages"), [pytest.param("bundled", 87, marks=pytest.mark.slow), ("case39", 46)]
)
async def test_a_plain_power_flow_reproduces_every_simulation(tmp_path, network, outages):
    settings = {"data_dir": tmp_path}
    if network == "case39":
        settings = saved(tmp_path, pandapower.networks.case39(), documented_mapping())
    async with running_twin(**settings) as twin:
        await twin.store(GREEK_PEAK | {"generation.biomass": 90})
        snapshot = values(await twin.simulate("simulate_snapshot"))
        study = values(await twin.take_out(0, 25))
        screening = await twin.simulate("screen_n1")
    assert (await export(tmp_path, "--at", "2020-07-31 15:00")).exit_code == 0
    net = pp.from_json(tmp_path / "case.json")

    assert plain_facts(net).items() <= snapshot.items()
    assert plain_facts(net, [("line", 0), ("line", 25)]).items() <= study.items()
    marked = [(table, i) for table in ("line", "trafo") for i in net[table].index[net[table].n1]]
    cases = [plain_facts(net, [outage]) for outage in marked]
    assert values(screening)["outages_screened"] == len(cases) == outages
    for name, extreme in (("max_line_loading", max), ("min_voltage", min), ("max_voltage", max)):
        assert values(screening)[name] == extreme(case[name] for case in cases)
    assert not screening.result["secure"]
    assert any(case["line_overloads"] for case in cases)


async def test_an_incomplete_time_writes_nothing(tmp_path):
    async with running_twin(**saved(tmp_path, town_network())):
        missing = await export(tmp_path, "--at", "2020-07-31 15:00")
        repeated = await export(tmp_path, "--at", "2020-10-25 03:30")

    assert "Missing series: load.actual" in str(missing.exception)
    assert "occurs twice" in repeated.output
    assert not (tmp_path / "case.json").exists()
