"""gridwarden doctor"""

import asyncio
import json
import sys
from dataclasses import asdict
from pathlib import Path

import click

from gridwarden_cli import options

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}


@click.command("doctor")
@options.data_dir
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def command(data_dir: Path, as_json: bool) -> None:
    """Check each dependency, and say what to fix. Exits 1 if a check failed."""
    sys.exit(asyncio.run(_report(data_dir, as_json)))


async def _report(data_dir: Path, as_json: bool) -> int:
    from gridwarden_cli import doctor

    findings = {}
    async for name, finding in doctor.examine(data_dir):
        findings[name] = finding
        if not as_json:
            state = click.style(f"{finding.state:<9}", fg=_COLOURS.get(finding.state))
            click.echo(f"{state}{name:<16}{finding.text}")
            if finding.fix:
                click.echo(f"{'':<25}Fix: {finding.fix}")
    if as_json:
        click.echo(json.dumps({name: asdict(found) for name, found in findings.items()}, indent=2))
    return int(any(finding.state == "failed" for finding in findings.values()))
