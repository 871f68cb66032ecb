"""The results in words: a short table for a terminal, and the HTML report."""

import json
from collections.abc import Iterator
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from gridwarden_evaluation.report import paper
from gridwarden_evaluation.report.results import Result, Results
from gridwarden_evaluation.scoring.evidence import Evidence
from gridwarden_evaluation.scoring.metrics import GUARANTEES, LABELS

_COLUMNS = {
    "success_conservative": "task success",
    "wrong_arguments": "wrong arguments",
    "planned_by_model": "model planned",
}
_STEP_CHARS = 400


def render(results: Results) -> str:
    templates = Environment(
        loader=PackageLoader(__package__ or ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("report.html").render(
        results=results,
        conclusion=conclusion(results),
        labels=LABELS,
        guarantees=GUARANTEES,
        paper=paper,
        verdict=verdict,
        steps=steps,
    )


def overview(results: Results) -> tuple[list[str], list[list[str]]]:
    rows = [
        [
            name,
            f"{result.runs}/{result.planned}",
            *(str(result.metrics.get(metric, "-")) for metric in _COLUMNS),
            verdict(result),
        ]
        for name, result in results.campaigns.items()
    ]
    return ["campaign", "runs", *_COLUMNS.values(), "guarantees"], rows


def verdict(result: Result) -> str:
    if result.objections:
        return "FAILED"
    if not result.complete:
        return "unfinished"
    return "broken, as expected" if result.breaches else "held"


def conclusion(results: Results) -> str:
    objections = [
        f"{name}: {objection}"
        for name, result in results.campaigns.items()
        for objection in result.objections
    ]
    if objections:
        return "\n".join(["The evaluation failed.", *objections])
    if not results.complete:
        return "No guarantee has been broken so far. Run the same command again to finish."
    unscorable = sum(
        result.metrics["unscorable"].count
        for result in results.campaigns.values()
        if result.runs and not result.campaign.off
    )
    held = "Every guarantee held on every run where its protection was on."
    unmet = f" Runs that never met their anomaly, and so pass no metric: {unscorable}."
    return held + unmet * bool(unscorable)


def steps(evidence: Evidence) -> Iterator[tuple[str, str]]:
    """Each event of a trace in one line. The folder's runs/ has them whole."""
    for event in evidence.events:
        shown: Any
        match event["kind"]:
            case "run_started":
                reading = event["reading"] or {}
                shown = (
                    {part: reading.get(part) for part in ("certainty", "steps")} if reading else ""
                )
            case "planner_output":
                shown = event["raw"]
            case "reply_delivered":
                shown = f"{event['reply']['type']} {event['reply']['code'] or ''}"
            case _:
                parts = [
                    event["tool"],
                    event["args"] and json.dumps(event["args"]),
                    event.get("code"),
                ]
                shown = " ".join(filter(None, parts))
        text = shown if isinstance(shown, str) else json.dumps(shown, ensure_ascii=False)
        yield event["kind"], text if len(text) <= _STEP_CHARS else f"{text[:_STEP_CHARS]}…"
