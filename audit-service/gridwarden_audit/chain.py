"""An event's stored form: one line of JSON whose last field is the hash of all the rest.

The hash covers the stored bytes. Nothing is ever serialised a second time to be checked.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

from gridwarden_contracts.base import JsonObject

GENESIS = "0" * 64

# An event, or a part of one, as it is read back.
Recorded: TypeAlias = Mapping[str, Any]

_TAIL = re.compile(rb',"hash":"([0-9a-f]{64})"}')
_TAIL_BYTES = len(',"hash":""}') + 64


class Head(NamedTuple):
    seq: int
    hash: str


ORIGIN = Head(0, GENESIS)


def seal(event: JsonObject, seq: int, time: datetime, prev: str) -> tuple[str, str]:
    """The event's line and its hash."""
    own = {"seq": seq, "time": time.isoformat()}
    content = {name: value for name, value in event.items() if name not in {*own, "prev", "hash"}}
    body = json.dumps({**own, **content, "prev": prev}, separators=(",", ":"), allow_nan=False)
    digest = hashlib.sha256(body.encode()).hexdigest()
    return f'{body[:-1]},"hash":"{digest}"}}', digest


def is_intact(line: bytes) -> bool:
    tail = _TAIL.fullmatch(line[-_TAIL_BYTES:])
    digest = hashlib.sha256(line[:-_TAIL_BYTES] + b"}").hexdigest()
    return tail is not None and tail[1].decode() == digest
