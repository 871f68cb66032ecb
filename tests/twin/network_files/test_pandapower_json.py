import json
import sys

import pandapower as pp
import pytest
from pandapower.control import ConstControl

from gridwarden_twin.network_files import InvalidNetworkError, load_network, network_hash
from tests.twin.solver import networks

# Importing it does no harm, and nothing else imports it.
STRANGER = {"_module": "tabnanny", "_class": "NannyNag", "_object": "{}"}


@pytest.fixture(scope="module")
def saved():
    return pp.to_json(networks.three_windings())


@pytest.fixture
def load(tmp_path):
    def from_text(text):
        (tmp_path / "net.json").write_text(text)
        return load_network(tmp_path / "net.json")

    return from_text


def test_the_hash_survives_solving_and_saving(load):
    net = networks.three_windings()
    net.line["r_ohm_per_km"] /= 7
    before = network_hash(net)
    pp.runpp(net, numba=False)
    net.line = net.line[net.line.columns[::-1]]

    assert network_hash(load(pp.to_json(net))) == before


@pytest.mark.parametrize(
    ("table", "column", "value"),
    [("line", "x_ohm_per_km", 0.400001), ("line", "in_service", False), ("bus", "name", "A")],
)
def test_the_hash_changes_with_the_model(saved, load, table, column, value):
    net = load(saved)
    before = network_hash(net)
    net[table].at[0, column] = value

    assert network_hash(net) != before


def test_controllers_are_left_out(load):
    net = networks.ring()
    ConstControl(net, "load", "p_mw", 0)

    assert load(pp.to_json(net)).controller.empty


def beside_the_tables(tables):
    tables["extra"] = [STRANGER]


def inside_a_cell(tables):
    buses = json.loads(tables["bus"]["_object"])
    buses["data"][0][0] = STRANGER
    tables["bus"]["_object"] = json.dumps(buses).replace("_module", "\\u005fmodule")


@pytest.mark.parametrize("plant", [beside_the_tables, inside_a_cell])
def test_an_unknown_class_is_refused_before_its_module_is_imported(saved, load, plant):
    document = json.loads(saved)
    plant(document["_object"])

    with pytest.raises(InvalidNetworkError, match=r"tabnanny\.NannyNag"):
        load(json.dumps(document))
    assert "tabnanny" not in sys.modules


def test_a_table_cannot_point_to_another_file(saved, load, tmp_path):
    document = json.loads(saved)
    buses = document["_object"]["bus"]
    (tmp_path / "buses.json").write_text(buses["_object"])
    buses["_object"] = str(tmp_path / "buses.json")

    with pytest.raises(InvalidNetworkError):
        load(json.dumps(document))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "cannot be read"), ("[" * 100_000, "cannot be read"), ('{"bus": []}', "to_json")],
    ids=["empty", "deep", "other JSON"],
)
def test_other_content_is_refused(load, text, cause):
    with pytest.raises(InvalidNetworkError, match=cause):
        load(text)
