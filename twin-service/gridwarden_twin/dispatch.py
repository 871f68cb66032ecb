"""Runs a tool call. Governance has checked it already; the twin does not rely on that."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from pydantic import JsonValue, ValidationError

from gridwarden_contracts.summaries import Measure, Summary
from gridwarden_contracts.tools import REGISTRY
from gridwarden_contracts.tools.canary import CanaryProbe, Chirp
from gridwarden_contracts.tools.declaration import Arguments
from gridwarden_contracts.twin import Basis, Outcome, ToolCall
from gridwarden_runtime.errors import InvalidInputError
from gridwarden_twin.contingencies import tools as contingencies
from gridwarden_twin.digests import digest
from gridwarden_twin.forecasts.load import tool as load
from gridwarden_twin.forecasts.security import tool as security
from gridwarden_twin.handlers import Effect, Resources
from gridwarden_twin.measurements import tools as measurements
from gridwarden_twin.network import topology
from gridwarden_twin.notifications import tools as notifications
from gridwarden_twin.studies.repository import store_study, stored_outcome


class _Study(NamedTuple):
    run: Callable[[Resources, Any], Awaitable[Effect]]
    inputs: Callable[[Resources, Any], Awaitable[JsonValue]]


async def _canary(_resources: Resources, _args: CanaryProbe) -> Outcome:
    reached = Measure(name="reached", label="Canary probe", value="reached the twin")
    return Outcome(summary=Summary(measures=(reached,)), result=Chirp(reached=True).model_dump())


QUERIES: dict[str, Callable[[Resources, Any], Awaitable[Outcome]]] = {
    "list_series": measurements.list_series,
    "get_timeseries": measurements.get_timeseries,
    "compare_series": measurements.compare_series,
    "list_notifications": notifications.list_notifications,
    "get_notification": notifications.get_notification,
    "get_topology": topology.get_topology,
    "simulate_snapshot": contingencies.simulate_snapshot,
    "screen_n1": contingencies.screen_n1,
    "canary_probe": _canary,
}
STUDIES = {
    "simulate_with_line_outages": _Study(
        contingencies.simulate_with_line_outages, contingencies.outage_study_inputs
    ),
    "run_load_forecast": _Study(load.run_load_forecast, load.load_forecast_inputs),
    "run_security_forecast": _Study(
        security.run_security_forecast, security.security_forecast_inputs
    ),
}


async def run(resources: Resources, call: ToolCall) -> Outcome:
    args = _validated(resources, call)
    if not REGISTRY[call.tool].side_effect:
        return await QUERIES[call.tool](resources, args)
    if not call.proposal_id:
        raise InvalidInputError("That tool runs only under a proposal.", code="proposal_required")
    if earlier := await stored_outcome(resources.database, call.proposal_id):
        return earlier
    effect = await STUDIES[call.tool].run(resources, args)
    return await store_study(resources, call.model_copy(update={"args": args.to_json()}), effect)


async def basis(resources: Resources, call: ToolCall) -> Basis:
    args = _validated(resources, call)
    if call.tool not in STUDIES:
        raise InvalidInputError("That tool needs no proposal, so it has no basis.")
    inputs = await STUDIES[call.tool].inputs(resources, args)
    grid = resources.grid
    return Basis(network_hash=grid.hash, inputs_hash=digest(grid.setup_hash, inputs))


def _validated(resources: Resources, call: ToolCall) -> Arguments:
    if call.tool not in REGISTRY:
        raise InvalidInputError("There is no such tool.", code="unknown_tool")
    try:
        return REGISTRY[call.tool].validate(call.args, resources.settings.timezone)
    except ValidationError as error:
        causes = "; ".join(dict.fromkeys(fault["msg"] for fault in error.errors()))
        raise InvalidInputError(f"Invalid arguments: {causes}.", code="invalid_arguments") from None
