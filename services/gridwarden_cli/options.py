"""Options that several commands share."""

from pathlib import Path

import click

from gridwarden_runtime.settings import DEFAULT_DATA_DIR, variable

data_dir = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=DEFAULT_DATA_DIR,
    envvar=variable("data_dir"),
    show_default=True,
    help="Where the local installation keeps its keys and data.",
)
