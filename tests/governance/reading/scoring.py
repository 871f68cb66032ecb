"""Scores the reader on labelled requests: python -m tests.governance.reading.scoring FILE..."""

import json
import sys
from collections import Counter
from datetime import datetime
from pathlib import Path

from gridwarden_governance.reading import Reader
from tests.governance.reading.grid import CATALOGUE, NOW, ZONE, converse

NOTHING_RUNS = ("invalid", "ambiguous", "out_of_scope")


def load(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def reading_of(reader, request):
    now = datetime.fromisoformat(request["now"]) if "now" in request else NOW
    return converse(reader, *request["history"], request["prompt"], now=now)


def outcome(request, reading, guessing=False):
    """right, asked (a question back where an answer was due) or wrong (sure, and mistaken).

    With `guessing`, an unsure reading's guess runs, as it does when a model plans it.
    """
    runs = reading.certainty == "sure" or (guessing and reading.steps)
    if request["kind"] in NOTHING_RUNS:
        return "wrong" if runs else "right"
    if not runs:
        return "asked"
    expected = request["expect"].get("steps") or [{"kind": request["kind"], **request["expect"]}]
    if len(expected) != len(reading.steps):
        return "wrong"
    met = all(any(_meets(step, label) for step in reading.steps) for label in expected)
    return "right" if met else "wrong"


def _meets(step, label):
    tool, args = _call(label)
    stat = label.get("stat", "any")
    if step.tool != tool or (stat != "any" and step.asks and stat not in step.asks):
        return False
    return all(step.args.get(name) == value for name, value in args.items())


def _call(label):
    def given(*names):
        return {name: label[name] for name in names if name in label}

    match label["kind"]:
        case "series":
            return "get_timeseries", given("series", "start", "end")
        case "compare":
            return "compare_series", given("series", "reference", "start", "end")
        case "snapshot" | "n1" as kind:
            return "screen_n1" if kind == "n1" else "simulate_snapshot", {"datetime": label["at"]}
        case "outage":
            args = {"datetime": label["at"], "out_of_service_lines": sorted(label["lines"])}
            return "simulate_with_line_outages", args
        case "notifications":
            return "get_notification" if "id" in label else "list_notifications", given(
                "id", "count"
            )
        case "topology":
            return "get_topology", given("element", "name")
        case "forecast":
            return f"run_{label['which']}_forecast", given("day")
    return label["kind"], {}


if __name__ == "__main__":
    reader = Reader(CATALOGUE, ZONE)
    for path in sys.argv[1:]:
        counts = Counter(outcome(request, reading_of(reader, request)) for request in load(path))
        sys.stdout.write(f"{path}: {dict(counts)}\n")
