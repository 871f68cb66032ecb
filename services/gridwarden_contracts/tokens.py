"""The look of an approval token, so that one can be removed wherever someone pastes it."""

import re

PREFIX = "gwa_"
# The proposal's id, then the secret.
TOKEN = re.compile(PREFIX + r"([0-9a-f]{32})[0-9a-f]{64}")
_PASTED = re.compile(PREFIX + r"[0-9a-f]{33,}", re.IGNORECASE)


def redact(text: str) -> str:
    return _PASTED.sub("[approval token removed]", text)
