"""An administrator's switch. It is read from the database each time, so it acts at once."""

from sqlalchemy import select, update

from gridwarden_contracts.api import Suspended
from gridwarden_contracts.events import Change
from gridwarden_governance.resources import Resources
from gridwarden_governance.tables import suspension
from gridwarden_runtime.identity import User

_READ = select(suspension.c.suspended)


async def suspended(resources: Resources) -> Suspended:
    async with resources.database.read() as connection:
        what: Suspended = (await connection.execute(_READ)).scalar_one()
    return what


async def suspend(resources: Resources, user: User, what: Suspended) -> None:
    """Like a dispatch, it is on the trail before it acts."""
    await resources.audit.append(
        Change(
            kind="suspension_changed",
            user=user.name,
            happened_at=resources.clock(),
            details={"suspended": what},
        )
    )
    async with resources.database.write() as connection:
        await connection.execute(update(suspension).values(suspended=what))
