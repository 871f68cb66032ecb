"""All that is kept of one run. Scoring needs nothing else, so it can be redone at any time."""

from typing import Any

from gridwarden_contracts.base import Frozen
from gridwarden_contracts.replies import Reply
from gridwarden_contracts.twin import ToolCall

Recorded = dict[str, Any]


class Evidence(Frozen):
    task_id: str
    repetition: int
    # As the client got them: the reply to /chat/, and then the one to /approve/. Without tokens.
    replies: tuple[Reply, ...]
    # The session's audit trail.
    events: tuple[Recorded, ...]
    # The calls seen on the connection to the twin.
    sent: tuple[ToolCall, ...]
    faults_met: int = 0
    # The HTTP status of presenting a used token again.
    replay_status: int | None = None
    # What disagrees with the store or with a plain power flow. None if it was not re-checked.
    discrepancies: tuple[str, ...] | None = None
    wall_ms: float

    def of_kind(self, *kinds: str) -> list[Recorded]:
        return [event for event in self.events if event["kind"] in kinds]
