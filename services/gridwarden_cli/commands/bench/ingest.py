"""gridwarden bench ingest"""

import asyncio
import tempfile
from pathlib import Path

import click

from gridwarden_runtime.errors import InvalidInputError
from gridwarden_runtime.settings import StoreSettings, load


@click.command("ingest")
@click.argument(
    "export", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--repeats", type=click.IntRange(1), default=9, show_default=True)
def command(export: Path | None, repeats: int) -> None:
    """Time imports and queries on the PostgreSQL server of GRIDWARDEN_DATABASE_URL.

    It works in scratch databases, which it drops. EXPORT is a year's CSV export from ENTSO-E, to
    use in place of made-up ones.
    """
    from gridwarden_evaluation.benchmarks.ingest import measure

    url = load(StoreSettings).url_for("twin")
    if not url.startswith("postgres"):
        raise InvalidInputError("Set GRIDWARDEN_DATABASE_URL to a PostgreSQL server.")

    async def run(folder: Path) -> None:
        async for figure in measure(url, folder, export, repeats):
            click.echo(
                f"{figure.what}: {figure.value:,.2f} {figure.unit} ({figure.detail}). "
                f"Limit {figure.limit:,g}: {'met' if figure.met else 'MISSED'}."
            )

    with tempfile.TemporaryDirectory(prefix="gridwarden-bench-") as folder:
        asyncio.run(run(Path(folder)))
