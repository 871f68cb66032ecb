"""Runs `gridwarden eval` in this process."""

import asyncio
import json
import shutil

from click.testing import CliRunner

from gridwarden_cli.main import gridwarden


async def evaluate(*arguments):
    # In a thread, since the command runs an event loop of its own.
    arguments = ["eval", *map(str, arguments)]
    return await asyncio.to_thread(
        CliRunner().invoke, gridwarden, arguments, catch_exceptions=False
    )


def results_of(out):
    return json.loads((out / "results.json").read_text())


def with_same_suite(folder, out):
    """Spares a test the making of the sample data."""
    (out / "runs").mkdir(parents=True)
    shutil.copytree(folder.store, out / "store")
    shutil.copy(folder.path / "suite.json", out)
    return out
