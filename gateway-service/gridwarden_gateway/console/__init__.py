"""The control-room console and the API's docs page: static files that use only the public API."""

from pathlib import Path

from fastapi import FastAPI
from pydantic import HttpUrl
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from gridwarden_gateway.settings import GatewaySettings

_STATIC = Path(__file__).parent / "static"


def mount(app: FastAPI, settings: GatewaySettings) -> None:
    files = _Files(settings.oidc_issuer)

    async def to_console(_request: Request) -> Response:
        return RedirectResponse("/console/")

    async def docs(request: Request) -> Response:
        return await files.get_response("docs.html", request.scope)

    for path, endpoint in {"/": to_console, "/console": to_console, "/docs": docs}.items():
        app.add_route(path, endpoint, include_in_schema=False)
    app.mount("/console", files)


class _Files(StaticFiles):
    def __init__(self, issuer: str | None) -> None:
        super().__init__(directory=_STATIC, html=True)
        self._headers = {
            "content-security-policy": _policy(issuer),
            "x-content-type-options": "nosniff",
            "referrer-policy": "no-referrer",
            # Asks again each time, so that a page never mixes the modules of two releases.
            "cache-control": "no-cache",
        }

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(self._headers)
        return response


def _policy(issuer: str | None) -> str:
    reachable = ["'self'"]
    if issuer:
        url = HttpUrl(issuer)
        reachable.append(f"{url.scheme}://{url.host}:{url.port}")
    return "; ".join(
        [
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self'",
            f"connect-src {' '.join(reachable)}",
            "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'",
            # With no policy to make a trusted value, no string can ever be parsed as markup.
            "require-trusted-types-for 'script'",
            "trusted-types 'none'",
        ]
    )
