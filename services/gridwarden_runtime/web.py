"""The FastAPI application that each service starts from."""

import hmac
import logging
import re
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from pydantic import SecretStr
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridwarden_contracts.problems import PROBLEM_JSON, Problem
from gridwarden_contracts.tokens import redact
from gridwarden_runtime.errors import GridwardenError
from gridwarden_runtime.logs import REQUEST_ID_HEADER, request_id

CREDENTIAL_HEADER = "x-service-credential"
BAD_CREDENTIAL = "bad_service_credential"
PROBES = ("/health", "/ready")

logger = logging.getLogger(__name__)


def create_service(
    name: str,
    *,
    lifespan: Callable[[FastAPI], AbstractAsyncContextManager[None]],
    ready: Callable[[], Awaitable[None]],
    credential: SecretStr | None,
    max_body_bytes: int | Callable[[str], int],
) -> FastAPI:
    """`ready` raises UnavailableError until the service can work.

    With a `credential`, every path but the probes refuses callers that do not present it.
    `max_body_bytes` may depend on the path.
    """

    @asynccontextmanager
    async def explained(app: FastAPI) -> AsyncIterator[None]:
        try:
            async with lifespan(app):
                yield
        except GridwardenError as error:
            logger.critical(error.detail)
            raise

    app = FastAPI(
        title=f"Gridwarden {name}",
        version=version("gridwarden"),
        lifespan=explained,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.add_middleware(_Door, credential=credential, max_body_bytes=max_body_bytes)
    for kind in (GridwardenError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _explain)

    @app.get("/health", tags=["probes"], operation_id="health")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/ready", tags=["probes"], operation_id="ready")
    async def readiness() -> dict[str, str]:
        await ready()
        return {"status": "ready"}

    return app


def body_limit(path: str) -> int:
    """For the public routes. Only a push of measurements is large."""
    return 16 * 2**20 if path.rstrip("/").endswith("/measurements") else 128 * 2**10


def problem(status: int, code: str, detail: str, headers: Any = None) -> Response:
    body = Problem(title=HTTPStatus(status).phrase, status=status, code=code, detail=detail)
    response = Response(body.model_dump_json(), status, headers, PROBLEM_JSON)
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["www-authenticate"] = "Bearer"
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        response.headers["retry-after"] = "60"
    return response


async def _explain(_request: Request, error: Exception) -> Response:
    match error:
        case GridwardenError():
            if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                logger.warning("%s: %r", error.code, error.__cause__ or error.detail)
            return problem(error.status, error.code, error.detail)
        case RequestValidationError():
            causes = "; ".join(
                f"{'.'.join(map(str, fault['loc']))[:100]}: {fault['msg']}"
                for fault in error.errors()[:10]
            )
            return problem(422, "invalid_input", redact(causes).encode(errors="replace").decode())
        case HTTPException():
            code = _CODES.get(error.status_code, "bad_request")
            return problem(error.status_code, code, str(error.detail), error.headers)
        case _:
            return problem(500, "internal_error", "The service failed. Its log has the cause.")


_CODES = {404: "not_found", 405: "method_not_allowed", 413: "too_large"}


class _Door:
    """Admits a request before its body is read: credential, size limit and request id."""

    def __init__(
        self, app: ASGIApp, credential: SecretStr | None, max_body_bytes: int | Callable[[str], int]
    ) -> None:
        self._app = app
        self._credential = credential.get_secret_value().encode() if credential else None
        self._limit = max_body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        given = headers.get(REQUEST_ID_HEADER, "")
        identifier = given if re.fullmatch(r"[A-Za-z0-9-]{8,64}", given) else uuid.uuid4().hex
        request_id.set(identifier)
        limit = self._limit(scope["path"]) if callable(self._limit) else self._limit
        received = 0

        async def limited() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, f"The request body is over the limit of {limit} bytes.")
            return message

        async def identified(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)[REQUEST_ID_HEADER] = identifier
            await send(message)

        if self._admits(scope["path"], headers):
            return await self._app(scope, limited, identified)
        refusal = problem(401, BAD_CREDENTIAL, "The service credential is missing or wrong.")
        return await refusal(scope, receive, identified)

    def _admits(self, path: str, headers: Headers) -> bool:
        if self._credential is None or path in PROBES:
            return True
        return hmac.compare_digest(headers.get(CREDENTIAL_HEADER, "").encode(), self._credential)
