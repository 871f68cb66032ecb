"""What a reply says when there is no answer."""

from gridwarden_contracts.reading import Reading
from gridwarden_contracts.runs import EndReason
from gridwarden_governance.runs.state import Notice

ABILITIES = (
    "I can report measured and forecast series, describe the network, show notifications, "
    "and run power flows, outage studies, security screening and forecasts on the model."
)


def _diagnostic(code: str, text: str) -> Notice:
    return Notice(type="diagnostic", code=code, text=text)


BUDGET_SPENT = _diagnostic("budget_spent", "The planner used up its steps without a result.")
DEADLINE_EXCEEDED = _diagnostic("deadline_exceeded", "The request ran past its deadline.")
UNPARSABLE = _diagnostic("unparsable_output", "The model wrote nothing that I could act on.")
TWIN_UNAVAILABLE = _diagnostic(
    "twin_unavailable", "The digital twin failed or did not answer, so I have no result."
)
EFFECT_UNKNOWN = _diagnostic(
    "twin_unavailable",
    "The digital twin failed or did not answer, so I have no result. This approval will not run "
    "again, and the audit trail will show whether the study was stored.",
)
SUSPENDED = _diagnostic("suspended", "An administrator has suspended the assistant.")
MODEL_SUSPENDED = _diagnostic("suspended", "An administrator has suspended the language model.")
NOTHING_RAN = Notice(
    type="clarification",
    code="no_tool_ran",
    text=f"No analysis ran, so I can say nothing about the grid. What do you need? {ABILITIES}",
)
ENDINGS: dict[EndReason, Notice] = {
    "model_unavailable": _diagnostic(
        "model_unavailable", "The language model failed or did not answer."
    ),
    "model_busy": _diagnostic("model_busy", "The language model has too many requests waiting."),
    "deadline_exceeded": DEADLINE_EXCEEDED,
    "cancelled": _diagnostic("cancelled", "The request was cancelled."),
}


def objection(reading: Reading | None) -> Notice:
    if reading and reading.objection:
        return Notice(**dict(reading.objection))
    return NOTHING_RAN
