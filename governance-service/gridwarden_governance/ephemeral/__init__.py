"""What expires by itself: open runs, approval tokens and request counts."""

from typing import Protocol


class Ephemeral(Protocol):
    """Each method is atomic, and raises UnavailableError where the store cannot be reached."""

    async def put(self, key: str, value: str, ttl_s: float) -> None: ...

    async def take(self, key: str) -> str | None:
        """Removes what it returns, so that two callers never both get it."""

    async def add_member(self, key: str, member: str, ttl_s: float) -> None: ...

    async def claim(self, key: str, member: str) -> bool:
        """If the set holds the member, removes the whole set."""

    async def count(self, key: str, ttl_s: float) -> int:
        """Adds one, and returns the total."""

    async def ping(self) -> None: ...

    async def close(self) -> None: ...
