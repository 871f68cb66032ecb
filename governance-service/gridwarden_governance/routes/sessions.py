from typing import Annotated

from fastapi import APIRouter, Query

from gridwarden_contracts.api import HistoryQuery, NewSession, Page, SessionList, TurnList
from gridwarden_governance.routes.callers import Caller, With

router = APIRouter()


@router.post("/sessions")
async def create(resources: With, user: Caller) -> NewSession:
    return NewSession(session_id=await resources.sessions.create(user.name, resources.clock()))


@router.get("/sessions")
async def own(resources: With, user: Caller, page: Annotated[Page, Query()]) -> SessionList:
    return await resources.sessions.of(user.name, page)


@router.get("/history")
async def history(
    resources: With, user: Caller, query: Annotated[HistoryQuery, Query()]
) -> TurnList:
    return await resources.sessions.history(user.name, query)
