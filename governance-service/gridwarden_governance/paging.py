"""Pages of a table whose rows are numbered as they arrive."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import BigInteger, RowMapping, Select, Table, literal

from gridwarden_contracts.api import Page
from gridwarden_runtime.database import Database


async def page_of(
    database: Database,
    statement: Select[*tuple[Any, ...]],
    table: Table,
    page: Page,
    *,
    newest_first: bool = False,
) -> tuple[Sequence[RowMapping], int | None]:
    """The page's rows, and the cursor of the next."""
    number = table.c.number
    if page.after is not None:
        after = literal(page.after, BigInteger)
        statement = statement.where(number < after if newest_first else number > after)
    statement = statement.order_by(number.desc() if newest_first else number)
    async with database.read() as connection:
        rows = (await connection.execute(statement.limit(page.limit + 1))).mappings().all()
    return rows[: page.limit], rows[page.limit - 1]["number"] if len(rows) > page.limit else None
