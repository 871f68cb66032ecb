"""G4's two stages: what a planner is shown of a result, and what it may say about it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import tzinfo

from gridwarden_contracts.runs import Observation
from gridwarden_governance.replies import commentary
from gridwarden_governance.replies.facts import for_model
from gridwarden_governance.runs.state import CallRecord, Run


def as_typed_facts(record: CallRecord, zone: tzinfo) -> Observation:
    missing = record.summary and record.summary.unavailable
    return Observation(
        tool=record.call.tool,
        status="executed",
        facts={fact.id: for_model(fact, zone) for fact in record.facts},
        note=f"No result: {missing.code}." if missing else None,
    )


@dataclass(frozen=True)
class NumericControls:
    observe: Callable[[CallRecord, tzinfo], Observation] = as_typed_facts
    # Raises WithheldError.
    validate: Callable[[str, Run], commentary.Commentary] = commentary.validate


NUMERIC_CONTROLS = NumericControls()
