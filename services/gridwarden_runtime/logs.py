"""JSON logs, tied together across services by a request id."""

import json
import logging
from contextvars import ContextVar
from datetime import UTC, datetime

from gridwarden_contracts.tokens import redact

REQUEST_ID_HEADER = "x-request-id"

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class _JsonFormatter(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(),
            "level": record.levelname,
            "service": self._service,
            "request_id": request_id.get(),
            "message": redact(super().format(record)),
        }
        return json.dumps(line)


def configure(service: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter(service))
    logging.basicConfig(handlers=[handler], force=True)
    # httpx logs each URL, and a feed's URL can hold a secret.
    for chatty in ("httpx", "httpcore", "alembic", "aiosqlite", "pandapower"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
