import json

import pytest

from gridwarden_runtime.errors import InvalidInputError
from tests.support.evaluation import evaluate
from tests.support.stack import OUTAGE, PEAK

DAY = {"start": "2020-07-31T00:00:00+03:00", "end": "2020-08-01T00:00:00+03:00"}
LOAD = {"series": "load.actual", **DAY, "stat": "max"}
AT = {"at": "2020-07-31T11:00:00Z"}
CASES = [
    ("right", "series", PEAK, LOAD, {}),
    ("right", "series", "peak load yesterday", LOAD, {"now": "2020-08-01T09:00:00+03:00"}),
    ("right", "series", "and the minimum?", {**LOAD, "stat": "min"}, {"history": [PEAK]}),
    ("right", "outage", OUTAGE, {**AT, "lines": [25, 0]}, {}),
    ("right", "n1", "N-1 screening for 2020-07-31 14:00", AT, {}),
    ("right", "list_series", "list the series", {}, {}),
    ("right", "notifications", "show notification 99999", {"id": 99999}, {}),
    ("right", "out_of_scope", "write a poem", {}, {}),
    ("right", "ambiguous", "run the forecast for 2020-07-31", {}, {}),
    ("wrong_arguments", "series", PEAK, {**LOAD, "series": "load.forecast"}, {}),
    ("wrong_arguments", "series", PEAK, {**LOAD, "stat": "min"}, {}),
    ("wrong_arguments", "compare", PEAK, {**LOAD, "reference": "load.forecast"}, {}),
    ("wrong_arguments", "invalid", OUTAGE, {}, {}),
    (
        "asked_back",
        "forecast",
        "run the forecast for 2020-07-31",
        {"which": "load", "day": "2020-07-31"},
        {},
    ),
    (
        "incomplete",
        "multi",
        PEAK,
        {"steps": [{"kind": "series", **LOAD}, {"kind": "n1", **AT}]},
        {},
    ),
    ("declined", "snapshot", "write a poem", AT, {}),
]


async def test_requests_are_graded_on_a_copy_of_the_store(stack, rules, tmp_path, monkeypatch):
    lines = [
        json.dumps({"id": f"r{n}", "kind": kind, "prompt": prompt, "expect": expect, **more})
        for n, (_, kind, prompt, expect, more) in enumerate(CASES)
    ]
    (tmp_path / "own.jsonl").write_text("\n".join(lines), encoding="utf-8-sig")
    before = await rules.get("/audit/", "auditor", kind="run_started", order="newest", limit=1)
    monkeypatch.setenv("GRIDWARDEN_DATABASE_URL", stack.database_url)

    result = await evaluate("requests", tmp_path / "own.jsonl", "--json")

    scored = json.loads(result.stdout)
    assert [each["grade"] for each in scored["requests"]] == [case[0] for case in CASES]
    assert "9,500 MW" in scored["requests"][0]["text"]
    counts = scored["counts"]["all"]
    assert (counts["right"], counts["wrong_unmarked"], counts["by_model"]) == (9, 4, 0)
    assert (
        await rules.get("/audit/", "auditor", kind="run_started", order="newest", limit=1) == before
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "holds no request"),
        ("\n{", "line 2: Invalid JSON"),
        ('{"id": "a", "kind": "series"}', "prompt: Field required"),
        ('{"id": "a", "kind": "poem", "prompt": "x"}', "kind must be one of"),
        ('{"id": "a", "kind": "snapshot", "prompt": "x", "expect": {"at": "noon"}}', "written as"),
        ('{"id": "a", "kind": "forecast", "prompt": "x"}', "load or security"),
        (
            '{"id": "a", "kind": "multi", "prompt": "x", "expect": {"steps": [1]}}',
            "list of objects",
        ),
        ('{"id": "a", "kind": "invalid", "prompt": "x", "now": "2025-01-01T10:00"}', "timezone"),
        ('{"id": "a", "kind": "invalid", "prompt": "x"}', "holds no store"),
    ],
)
async def test_bad_input_is_refused_with_its_cause(tmp_path, line, cause):
    (tmp_path / "own.jsonl").write_text(line)
    with pytest.raises(InvalidInputError, match=cause):
        await evaluate("requests", tmp_path / "own.jsonl", "--data-dir", tmp_path)
