import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from gridwarden_contracts.api import ActionRequest, ChatRequest, Page, ToolList
from gridwarden_contracts.replies import Reply
from gridwarden_gateway.planning import Planning
from gridwarden_gateway.routes import Governance
from gridwarden_runtime.identity import Bearer

router = APIRouter(tags=["chat"])


@router.post("/chat/")
async def chat(bearer: Bearer, body: ChatRequest, request: Request) -> Reply:
    """Ask in plain words. Without a `session_id`, a new session starts."""
    planning: Planning = request.app.state.planning
    gone = asyncio.create_task(_disconnection(request))
    try:
        return await planning.answer(bearer, body, gone)
    finally:
        gone.cancel()


@router.post("/actions/", response_model=Reply)
async def run_action(governance: Governance, bearer: Bearer, body: ActionRequest) -> Response:
    """Call one tool from a form: the same checks, and no planner."""
    return await governance.relay("POST", "/actions", body, bearer=bearer)


@router.get("/tools/", response_model=ToolList)
async def list_tools(
    governance: Governance, bearer: Bearer, page: Annotated[Page, Query()]
) -> Response:
    return await governance.relay("GET", "/tools", query=page, bearer=bearer)


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
