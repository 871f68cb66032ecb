"""pandapower JSON. Its loader imports whatever module a file names, so names are checked first."""

import json
from pathlib import Path
from typing import Any

import pandapower as pp
from pandapower import pandapowerNet

from gridwarden_twin.network_files.refusal import InvalidNetworkError

_NET = ("pandapower.auxiliary", "pandapowerNet")
# Their content is JSON again, inside a string.
_CONTAINERS = {
    *((module, "DataFrame") for module in ("pandas", "pandas.core.frame")),
    *((module, "Series") for module in ("pandas", "pandas.core.series")),
    *(
        ("pandapower.control.util.characteristic", f"{kind}Characteristic")
        for kind in ("", "Spline", "LogSpline")
    ),
}
_VALUES = {
    *(("builtins", name) for name in ("tuple", "set", "frozenset", "complex")),
    *(("numpy", name) for name in ("array", "bool", "bool_", "float32", "float64")),
    *(("numpy", f"{sign}int{bits}") for sign in ("", "u") for bits in (8, 16, 32, 64)),
}
# They hold program objects or drawings, and a plain power flow reads none of them.
_IGNORED_TABLES = ("controller", "output_writer", "protection", "bus_geodata", "line_geodata")


def read(path: Path) -> pandapowerNet:
    document = json.loads(path.read_bytes())
    if not isinstance(document, dict) or _named_class(document) != _NET:
        raise InvalidNetworkError(f"{path.name} is not a network saved by pandapower's to_json")
    content = document["_object"]
    tables = {name: content[name] for name in content if name not in _IGNORED_TABLES}
    _require_allowed(tables)
    checked = {"_module": _NET[0], "_class": _NET[1], "_object": tables}
    return pp.from_json_string(json.dumps(checked), convert=True)


def _named_class(value: dict[str, Any]) -> tuple[str, str]:
    return str(value.get("_module")), str(value.get("_class"))


def _require_allowed(document: object) -> None:
    pending = [document]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict):
            pending += value.values()
            if "_module" in value:
                pending.append(_inner_document(value))


def _inner_document(value: dict[str, Any]) -> object:
    named = _named_class(value)
    if named not in _CONTAINERS | _VALUES:
        raise InvalidNetworkError(
            f"it holds an object of the class {'.'.join(named)[:100]!r}, which is not plain data"
        )
    content = value.get("_object")
    # This also refuses a file path in a table's place, which pandapower would go and read.
    return json.loads(content) if named in _CONTAINERS and isinstance(content, str) else None
