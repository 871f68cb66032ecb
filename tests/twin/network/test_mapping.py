import pandapower as pp
import pandapower.networks
import pytest

from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.network.grid import build_grid, load_grid
from gridwarden_twin.network.mapping import read_mapping
from gridwarden_twin.settings import TwinSettings
from tests.support.twin import saved, town_network


@pytest.fixture
def grid_with(tmp_path):
    net = town_network()
    net.load["q_mvar"] = [9.0, 11.0]
    pp.create_sgen(net, 1, 10, name="Gas [A]", max_p_mw=10)
    pp.create_sgen(net, 1, 5, name="Gas [B]", max_p_mw=30, scaling=2)
    pp.create_sgen(net, 1, 50, name="Gas [C]", max_p_mw=50, in_service=False)
    pp.create_sgen(net, 7, 4, name="Mill")

    def build(mapping):
        (tmp_path / "mapping.toml").write_text(mapping)
        return build_grid("town", net, read_mapping(tmp_path / "mapping.toml"), False)

    return build


@pytest.mark.parametrize(
    ("mapping", "gas_mw", "load_mw", "load_mvar"),
    [
        ("generation.gas = ['gas*']", [20, 20], [180, 20], [18, 22]),
        ("allocation = 'rating'\ngeneration.gas = [0, 1, 2]", [10, 30], [180, 20], [18, 22]),
        ("allocation = 'equal'\ngeneration.gas = ['Town']", [20, 20], [100, 100], [20, 20]),
        (
            "scale = 0.5\ngeneration.gas = {'Gas [A]' = 3, 'Gas [B]' = 1}",
            [15, 5],
            [90, 10],
            [9, 11],
        ),
        ("loads = ['Town load']\ngeneration.gas = [0]", [40, 10], [200, 10], [20, 11]),
    ],
)
def test_totals_are_shared_as_the_mapping_says(grid_with, mapping, gas_mw, load_mw, load_mvar):
    grid = grid_with(f"remainder = ['Import']\n{mapping}")
    point = grid.allocation.at({"load.actual": 200, "generation.gas": 40})
    flow = grid.solver.solve(point.injections)

    assert list(point.injections.sgen_p_mw[:4]) == pytest.approx([*gas_mw, 50, 4])
    assert list(point.injections.load_p_mw) == pytest.approx(load_mw)
    assert list(point.injections.load_q_mvar) == pytest.approx(load_mvar)
    assert flow.slack_p_mw == pytest.approx(point.remainder_mw, rel=0.01)


def test_without_a_mapping_the_stored_case_follows_the_load(tmp_path):
    net = pandapower.networks.case39()
    grid = load_grid(TwinSettings(**saved(tmp_path, net)))
    half = grid.allocation.at({"load.actual": net.load["p_mw"].sum() / 2}).injections

    assert grid.allocation.series == ("load.actual",)
    assert half.gen_p_mw == pytest.approx(net.gen["p_mw"].to_numpy() / 2)
    assert half.load_q_mvar == pytest.approx(net.load["q_mvar"].to_numpy() / 2)
    assert grid.for_sample_data().allocation.scale == 0.625
    assert grid.for_sample_data().setup_hash != grid.setup_hash


def test_a_mapping_for_the_bundled_model_changes_only_what_it_sets(tmp_path):
    (tmp_path / "m.toml").write_text("\ufeff[limits.400]\r\ntemporary_loading_percent = 115\r\n")
    grid = load_grid(TwinSettings(network_mapping=tmp_path / "m.toml"))

    assert (set(grid.limits.permanent_percent), set(grid.limits.temporary_percent)) == (
        {100},
        {115},
    )
    assert "generation.lignite" in grid.allocation.series
    assert grid.for_sample_data().allocation.scale == 1


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        ("\n", "is empty"),
        ("scale = ", "is not TOML"),
        ("scael = 2", "scael: Extra inputs"),
        ("scale = 0", "scale: Input should be greater than 0"),
        ("generation.gas = ['Coal*']", r"'Coal\*' in generation.gas matches no generator"),
        ("generation.gas = [2]", "no generator in service is left for generation.gas"),
        ("generation = {gas = [0], oil = ['Town']}", r"generator 0 \(Gas \[A\]\) is tied twice"),
        ("allocation = 'rating'", r"generator 3 \(Mill\) has none"),
        ("[limits.400]", "limits for 400 kV, and the levels are 150"),
        ("[limits.150]\nmin_voltage_pu = 1.2", "minimum limit of bus 0 .* above its maximum"),
        ("[limits.150]\ntemporary_loading_percent = 90", "permanent limit of line 0"),
    ],
)
def test_a_faulty_mapping_is_refused_with_its_cause(grid_with, mapping, cause):
    with pytest.raises(InvalidInputError, match=cause):
        grid_with(mapping)
