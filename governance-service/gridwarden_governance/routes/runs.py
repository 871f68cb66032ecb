from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from gridwarden_contracts.api import ActionRequest, Identifier, Page, ToolDescription, ToolList
from gridwarden_contracts.replies import Reply
from gridwarden_contracts.runs import Ending, Opened, OpenRun, Stepped, Submission
from gridwarden_contracts.tools import WHITELIST
from gridwarden_governance.routes.callers import Caller, Planning, With
from gridwarden_governance.runs.service import Runs

router = APIRouter()


async def _runs(request: Request) -> Runs:
    runs: Runs = request.app.state.runs
    return runs


Running = Annotated[Runs, Depends(_runs)]


@router.post("/runs")
async def open_run(runs: Running, user: Caller, opening: OpenRun) -> Opened:
    return Opened(next=await runs.open(user, opening))


@router.post("/runs/{run_id}/outputs")
async def step(runs: Running, user: Planning, run_id: Identifier, output: Submission) -> Stepped:
    return Stepped(next=await runs.step(user, run_id, output))


@router.post("/runs/{run_id}/end")
async def end(runs: Running, user: Planning, run_id: Identifier, ending: Ending) -> Reply:
    return await runs.end(user, run_id, ending)


@router.post("/actions")
async def act(runs: Running, user: Caller, request: ActionRequest) -> Reply:
    return await runs.act(user, request)


@router.get("/tools")
async def tools(resources: With, _user: Caller, page: Annotated[Page, Query()]) -> ToolList:
    rules = list(resources.policy.rules.items())
    stop = (page.after or 0) + page.limit
    described = (
        ToolDescription(
            name=name,
            title=WHITELIST[name].title,
            description=WHITELIST[name].description,
            args_schema=WHITELIST[name].schema,
            side_effect=WHITELIST[name].side_effect,
            auto_run=rule.approval == "none",
        )
        for name, rule in rules[page.after : stop]
    )
    return ToolList(tools=tuple(described), next=stop if stop < len(rules) else None)
