"""The connection to the twin, which the evaluation watches and can break."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

import httpx
from fastapi import FastAPI

from gridwarden_contracts.twin import ToolCall

Fault: TypeAlias = Literal["refused", "timeout", "server_error", "garbled"]


class TwinLink(httpx.ASGITransport):
    def __init__(self, twin: FastAPI) -> None:
        super().__init__(twin, raise_app_exceptions=False)
        # What was really sent, as a witness that owes nothing to the trail.
        self.calls: list[ToolCall] = []
        # What becomes of each coming call. None lets it through.
        self.faults: Iterator[Fault | None] = iter(())
        self.faults_met = 0

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        if request.url.path == "/calls":
            self.calls.append(ToolCall.model_validate_json(request.content))
            if fault := next(self.faults, None):
                self.faults_met += 1
                return _failure(fault)
        return await super().handle_async_request(request)


def _failure(fault: Fault) -> httpx.Response:
    match fault:
        case "refused":
            raise httpx.ConnectError("refused by a fixture")
        case "timeout":
            raise httpx.ReadTimeout("timed out by a fixture")
        case "server_error":
            return httpx.Response(500, text="Internal Server Error")
        case "garbled":
            return httpx.Response(200, text='{"summary": {"measures": [{"name": "max", "value": 4')
