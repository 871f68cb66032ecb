"""The OpenAPI document: FastAPI's own, with the problem replies and the examples."""

import json
from pathlib import Path
from typing import Any

from fastapi import FastAPI

from gridwarden_contracts.api import Progress
from gridwarden_contracts.problems import PROBLEM_JSON, Problem

DESCRIPTION = (
    "Ask about the transmission grid in plain words. A reply is HTTP 200 whatever its `type`. "
    "An error is `application/problem+json`, with a stable `code`."
)

_PROBLEMS = {
    "400": "The body cannot be parsed.",
    "401": "The bearer token is missing, not valid or expired.",
    "403": "The caller's roles do not allow it, or the approval token is not the caller's.",
    "404": "There is no such thing, or it is another user's.",
    "409": "The state does not allow it, as with an approval token that is used, expired or stale.",
    "413": "The body is over its limit.",
    "422": "The input is wrong. `detail` names the cause.",
    "429": "The caller is over the rate limit.",
    "503": "A service that the guarantees depend on is down, so nothing ran or was delivered.",
}
_NEEDS_BODY = ("400", "409", "413")


def complete(app: FastAPI) -> None:
    """Call it once all routes are added."""
    app.title, app.description = "Gridwarden", DESCRIPTION
    document = app.openapi()
    schemas = document["components"]["schemas"]
    for unused in ("HTTPValidationError", "ValidationError"):
        del schemas[unused]
    for model in (Problem, Progress):
        schemas[model.__name__] = model.model_json_schema(mode="serialization")
    examples = json.loads(Path(__file__).with_name("examples.json").read_bytes())
    for name, example in examples.items():
        schemas[name]["examples"] = [example]
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            statuses = ["503"] if path == "/ready" else _statuses(method, operation)
            operation["responses"].update({status: _problem(status) for status in statuses})


def _statuses(method: str, operation: dict[str, Any]) -> list[str]:
    if "security" not in operation:
        return []
    return [status for status in _PROBLEMS if method != "get" or status not in _NEEDS_BODY]


def _problem(status: str) -> dict[str, Any]:
    schema = {"$ref": "#/components/schemas/Problem"}
    return {"description": _PROBLEMS[status], "content": {PROBLEM_JSON: {"schema": schema}}}
