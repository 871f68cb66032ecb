"""gridwarden sync"""

import asyncio
import sys
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gridwarden_cli import options
from gridwarden_contracts import times
from gridwarden_runtime.clock import system_clock
from gridwarden_runtime.settings import load

if TYPE_CHECKING:
    from gridwarden_twin.feeds.sync import Tally

_DATE = click.DateTime(["%Y-%m-%d"])


def _day(_context: click.Context, _option: object, given: datetime | None) -> date | None:
    if given and not times.FIRST_YEAR <= given.year <= times.LAST_YEAR:
        raise click.BadParameter(f"The year must be from {times.FIRST_YEAR} to {times.LAST_YEAR}.")
    return given.date() if given else None


@click.command("sync")
@options.data_dir
@click.option(
    "--source",
    "sources",
    multiple=True,
    type=click.Choice(["entsoe", "ipto", "open-meteo"]),
    help="Repeatable. Without it, every source that serves the bidding zone.",
)
@click.option("--from", "first", type=_DATE, callback=_day, help="The first UTC day to fetch.")
@click.option("--to", "last", type=_DATE, callback=_day, help="The last UTC day to fetch.")
@click.option("--again", is_flag=True, help="Also fetch the days that were fetched before.")
@click.option(
    "--every",
    "every_minutes",
    type=click.IntRange(1, 1440),
    metavar="MINUTES",
    help="Keep running, with this pause between passes.",
)
def command(
    data_dir: Path,
    sources: tuple[str, ...],
    first: date | None,
    last: date | None,
    again: bool,
    every_minutes: int | None,
) -> None:
    """Backfill measurements from ENTSO-E, IPTO and Open-Meteo, and keep them current.

    It resumes where it stopped. A single pass exits with 1 if anything failed.
    """
    from gridwarden_twin.feeds.settings import FeedSettings
    from gridwarden_twin.feeds.sync import Sync, Wanted, default_sources
    from gridwarden_twin.store import open_store

    if last and (first is None or last < first):
        raise click.UsageError("--to needs a --from that is not after it.")
    if first and first > system_clock().date():
        raise click.UsageError("--from is in the future.")
    settings = load(FeedSettings, data_dir=data_dir)
    chosen = list(dict.fromkeys(sources)) or default_sources(settings)
    wanted = Wanted(first, last, again)

    async def run() -> bool:
        async with open_store(settings) as database:
            sync = Sync(settings, database, _tell)
            if every_minutes:
                await sync.keep_up(chosen, wanted, 60 * every_minutes)
            return await sync.run(chosen, wanted)

    if not asyncio.run(run()):
        sys.exit(1)


def _tell(tally: "Tally") -> None:
    line = f"{system_clock():%Y-%m-%d %H:%M:%S}Z {tally.subject}:"
    if tally.replies:
        click.echo(f"{line} {tally.added:,} new, {tally.revised:,} revised")
    elif not tally.failures:
        click.echo(f"{line} no data to fetch")
    for failure in tally.failures:
        click.echo(f"{line} FAILED. {failure}", err=True)
