import hashlib
import json

from pydantic_core import to_jsonable_python


def digest(*parts: object) -> str:
    """SHA-256 of anything that pydantic can write as JSON, whatever the order of its keys."""
    text = json.dumps(to_jsonable_python(parts), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()
