"""Plans a sure reading with no model: its steps, in order."""

from collections.abc import Sequence

from gridwarden_contracts.actions import CallAction, FinalAction
from gridwarden_contracts.runs import Briefing
from gridwarden_contracts.tools import WHITELIST
from gridwarden_gateway.planners import Exchange


def next_output(briefing: Briefing, exchanges: Sequence[Exchange]) -> str:
    # A proposal ends the run, so it goes last.
    steps = sorted(briefing.reading.steps, key=lambda step: WHITELIST[step.tool].side_effect)
    if len(exchanges) >= len(steps) or (exchanges and exchanges[-1].observation.final_only):
        return FinalAction(type="final", answer="").model_dump_json()
    step = steps[len(exchanges)]
    return CallAction(type="tool_call", tool=step.tool, args=step.args).model_dump_json()
