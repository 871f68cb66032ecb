"""Runs one service under uvicorn: `python -m gridwarden_SERVICE`."""

import argparse
import sys
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from gridwarden_runtime import logs
from gridwarden_runtime.errors import GridwardenError
from gridwarden_runtime.settings import S, load

# Longer than a client keeps an idle connection, so that the client is the one to close it.
KEEP_ALIVE_S = 75
DRAIN_S = 25


def serve(name: str, settings_kind: type[S], create_app: Callable[[S], FastAPI]) -> None:
    parser = argparse.ArgumentParser(description=f"The Gridwarden {name} service.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    options = parser.parse_args()
    try:
        settings = load(settings_kind)
        logs.configure(name, settings.log_level)
        app = create_app(settings)
    except GridwardenError as error:
        sys.exit(f"{name}: {error.detail}")
    uvicorn.run(
        app,
        host=options.host,
        port=options.port,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_S,
        timeout_graceful_shutdown=DRAIN_S,
    )
