"""Files that only their owner may read."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def _staged(path: Path, content: bytes) -> Iterator[Path]:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def replace(path: Path, content: bytes) -> None:
    """A reader sees the old content or the new, never a part."""
    with _staged(path, content) as staged:
        staged.replace(path)


def read_or_create(path: Path, create: Callable[[], bytes]) -> bytes:
    """Of several processes that start at once, all get the first one's content."""
    if not path.exists():
        with _staged(path, create()) as staged, suppress(FileExistsError):
            path.hardlink_to(staged)
    return path.read_bytes()
