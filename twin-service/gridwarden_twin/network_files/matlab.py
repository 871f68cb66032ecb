"""The data in a MATPOWER `.m` file, read without running it."""

import re
from typing import Any

from gridwarden_twin.network_files.refusal import InvalidNetworkError

_TEXT = r"'(?:[^'\n]|'')*'"
_BLOCK_COMMENT = re.compile(r"^[ \t]*%\{[ \t]*$.*?(?:^[ \t]*%\}[ \t]*$|\Z)", re.M | re.S)
_TEXT_OR_COMMENT = re.compile(rf"({_TEXT})|\.\.\.[^\n]*\n?|%[^\n]*")
_STATEMENT = re.compile(
    rf"""[\s;]*(?:
        function\b[^\n]* | end\b | return\b | \Z
        | \w+\.(?P<field>[\w.]+) \s*=\s*
          (?P<value> \[[^]]*\] | \{{[^}}]*\}} | {_TEXT} | [-+.\deE]+ )
    )""",
    re.X,
)


def read_fields(source: str) -> dict[str, Any]:
    """Refuses a file with any other statement: some convert their units after the tables."""
    code = _TEXT_OR_COMMENT.sub(lambda found: found[1] or " ", _BLOCK_COMMENT.sub("", source))
    fields, position = {}, 0
    while position < len(code):
        statement = _STATEMENT.match(code, position)
        if statement is None:
            line = code[position:].lstrip("; \t\n").partition("\n")[0]
            raise InvalidNetworkError(
                f"{line[:60]!r} is not a complete assignment of plain data. If the file holds "
                "MATLAB code, run it and save the case as a .mat file"
            )
        if name := statement["field"]:
            fields[name] = _value(name, statement["value"])
        position = statement.end()
    return fields


def _value(name: str, literal: str) -> object:
    if literal.startswith("{"):
        return [text[1:-1].replace("''", "'") for text in re.findall(_TEXT, literal)]
    if not literal.startswith("["):
        return literal.strip("'")
    lines = re.split(r"[;\n]", literal[1:-1].replace(",", " "))
    rows = [cells for line in lines if (cells := line.split())]
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise InvalidNetworkError(
                f"row {number} of {name} has {len(row)} values, and row 1 has {len(rows[0])}"
            )
    return rows
