"""Gives each request its id, its log line and its place in the metrics."""

import logging
import os
import re
import time
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridwarden_runtime import metrics
from gridwarden_runtime.logs import REQUEST_ID_HEADER, request_id

PROBES = ("/health", "/ready")

_WELL_FORMED = re.compile(r"[A-Za-z0-9-]{8,64}")

logger = logging.getLogger(__name__)


class Observation:
    def __init__(self, app: ASGIApp, *, is_public: bool) -> None:
        self._app = app
        self._is_public = is_public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        given = Headers(scope=scope).get(REQUEST_ID_HEADER, "")
        identifier = given if _WELL_FORMED.fullmatch(given) else os.urandom(16).hex()
        request_id.set(identifier)
        # Stands if the route raises, since the error's reply is then sent from further out.
        status = 500

        async def identified(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                own = (REQUEST_ID_HEADER.encode(), identifier.encode())
                message["headers"] = [*message.get("headers", ()), own]
            await send(message)

        start = time.perf_counter()
        try:
            await self._app(scope, receive, identified)
        finally:
            if scope["path"] not in PROBES:
                # A call between services without an id is background work, done every second.
                is_routine = not (self._is_public or given or status >= HTTPStatus.BAD_REQUEST)
                _record(scope, status, time.perf_counter() - start, is_routine=is_routine)


def _record(scope: Scope, status: int, seconds: float, *, is_routine: bool) -> None:
    # The route's pattern only. A path, a query or an unknown method is the caller's own text.
    route = scope.get("route")
    is_known = route and scope["method"] in getattr(route, "methods", ())
    name = f"{scope['method']} {route.path}" if route and is_known else "other"
    metrics.REQUESTS.labels(name, status).observe(seconds)
    fields = {"route": name, "status": status, "duration_ms": round(seconds * 1000, 2)}
    logger.log(logging.DEBUG if is_routine else logging.INFO, "request", extra={"fields": fields})
