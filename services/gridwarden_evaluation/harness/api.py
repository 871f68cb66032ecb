"""The public API, used as an operator's frontend and an auditor would use it."""

import asyncio
from collections.abc import Mapping

import httpx

from gridwarden_contracts.base import Frozen
from gridwarden_contracts.replies import Reply
from gridwarden_contracts.trail import EventList, RecordedEvent, Verification


class Response(Frozen):
    status: int
    reply: Reply | None = None
    # The problem's code, where there is no reply.
    code: str | None = None


class Api:
    def __init__(self, http: httpx.AsyncClient, tokens: Mapping[str, str]) -> None:
        self._http = http
        self._headers = {user: {"authorization": f"Bearer {t}"} for user, t in tokens.items()}

    async def new_session(self) -> str:
        response = await self._http.post("/new_chat/", headers=self._headers["operator"])
        return str(response.raise_for_status().json()["session_id"])

    async def chat(self, session_id: str, message: str) -> Response:
        return await self._post("/chat/", session_id=session_id, message=message)

    async def act(self, session_id: str, tool: str, args: Mapping[str, object]) -> Response:
        return await self._post("/actions/", session_id=session_id, tool=tool, args=args)

    async def approve(self, session_id: str, token: str) -> Response:
        return await self._post("/approve/", session_id=session_id, token=token)

    async def events(self, session_id: str) -> list[RecordedEvent]:
        found: list[RecordedEvent] = []
        after: int | None = 0
        while after is not None:
            body = await self._read("/audit/", session_id=session_id, after=after)
            page = EventList.model_validate_json(body)
            found, after = [*found, *page.events], page.next
        return found

    async def verification(self) -> Verification:
        while True:
            found = Verification.model_validate_json(await self._read("/audit/verification/"))
            if found.state != "checking":
                return found
            await asyncio.sleep(1)

    async def _read(self, path: str, **query: str | int) -> bytes:
        response = await self._http.get(path, params=query, headers=self._headers["auditor"])
        return response.raise_for_status().content

    async def _post(self, path: str, **body: object) -> Response:
        response = await self._http.post(path, json=body, headers=self._headers["operator"])
        if response.is_error:
            return Response(status=response.status_code, code=response.json().get("code"))
        return Response(status=200, reply=Reply.model_validate_json(response.content))
