import pandapower.networks
import pytest

from tests.support.twin import measure, running_twin, saved, values


@pytest.fixture(scope="module")
async def twin(tmp_path_factory):
    async with running_twin(data_dir=tmp_path_factory.mktemp("twin")) as twin:
        yield twin


async def numbers(twin, element, name):
    outcome = await twin.call("get_topology", element=element, name=name)
    return [each["number"] for each in outcome.result["elements"]]


async def test_the_summary_counts_each_kind_and_warns_of_the_derating(twin):
    outcome = await twin.call("get_topology", element="summary")
    counts = {"buses": 40, "lines": 87, "transformers": 0, "generators": 64, "loads": 24}
    assert values(outcome) == outcome.result["counts"] == counts
    assert any("derated on purpose" in source for source in outcome.summary.sources)


async def test_a_long_list_is_cut_in_the_summary_alone(twin):
    outcome = await twin.call("get_topology", element="line")
    assert (values(outcome)["not_shown"], len(outcome.result["elements"])) == (67, 87)


@pytest.mark.parametrize(
    ("element", "name", "expected"),
    [
        ("line", "25", [25]),
        ("line", "Line 25", [25]),
        ("line", "lagadas-amyndeo 2", [25]),
        ("line", "Amyndeo Lagadas", [24, 25]),
        ("line", "MELÍTI", [26, 27, 56]),
        ("bus", "Ag.Dimitrios", [7]),
        ("bus", "Thisvi", [19]),
        ("generator", "lignite", [0, 1, 2, 3, 4, 5]),
        ("load", "Enthes", []),
    ],
)
async def test_an_element_is_found_by_number_name_or_station(twin, element, name, expected):
    assert await numbers(twin, element, name) == expected


@pytest.mark.parametrize("name", ["Atlantis", "87", "?"])
async def test_an_unknown_name_is_refused_without_repeating_it(twin, name):
    problem = (await twin.post("get_topology", {"element": "line", "name": name})).json()
    assert problem["code"] == "unknown_element"
    assert name not in problem["detail"]


async def test_one_element_comes_with_its_ratings(twin):
    outcome = await twin.call("get_topology", element="line", name="0")
    assert (values(outcome)["length_km"], values(outcome)["rating_mva"]) == (28, 665)


async def test_buses_named_by_numbers_go_by_those_and_not_by_their_index(tmp_path):
    async with running_twin(**saved(tmp_path, pandapower.networks.case9())) as twin:
        bus = await twin.call("get_topology", element="bus", name="1")
        line = await twin.call("get_topology", element="line", name="bus 1")

    assert [(each["number"], each["index"]) for each in bus.result["elements"]] == [(1, 0)]
    assert measure(line, "element_1").element.startswith("Bus 1 - Bus 4")
