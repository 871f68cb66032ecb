"""The gridwarden command."""

import sys

import click

from gridwarden_cli.lazy import PackageGroup
from gridwarden_runtime.errors import GridwardenError

gridwarden = click.version_option(package_name="gridwarden")(
    PackageGroup(
        "gridwarden_cli.commands",
        name="gridwarden",
        help="A governed assistant for transmission grid control rooms.",
    )
)


def main() -> None:
    try:
        gridwarden(prog_name="gridwarden")
    except GridwardenError as error:
        sys.exit(f"Error: {error.detail}")
    except OSError as error:
        sys.exit(f"Error: {error}")
