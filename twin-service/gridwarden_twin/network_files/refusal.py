"""The one way in which a network is refused, and the limits of size."""

from collections.abc import Iterator
from contextlib import contextmanager

from gridwarden_runtime.errors import GridwardenError, InvalidInputError, TooLargeError

MAX_BUSES = 30_000
MAX_MEBIBYTES = 512


class InvalidNetworkError(InvalidInputError):
    code = "invalid_network"

    def __init__(self, cause: str) -> None:
        super().__init__(f"The network is refused: {cause}.")


@contextmanager
def refusing(cause: str) -> Iterator[None]:
    """The converters and pandapower report bad input with exceptions of every kind."""
    try:
        yield
    except GridwardenError:
        raise
    except Exception as error:
        reason = " ".join(str(error).split())[:300].rstrip(".") or type(error).__name__
        raise InvalidNetworkError(f"{cause} ({reason})") from error


def require_bytes_within_limit(size: int) -> None:
    if size > MAX_MEBIBYTES * 2**20:
        raise TooLargeError(f"The network is refused: it is larger than {MAX_MEBIBYTES} MiB.")


def require_buses_within_limit(count: int) -> None:
    if count > MAX_BUSES:
        raise TooLargeError(f"The network is refused: it has more than {MAX_BUSES:,} buses.")
