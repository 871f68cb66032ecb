"""gridwarden audit"""

import sys
from http import HTTPStatus
from pathlib import Path

import click
import tenacity

from gridwarden_cli import api, options
from gridwarden_contracts.api import MAX_PAGE
from gridwarden_contracts.trail import Checkpoint
from gridwarden_runtime.errors import RemoteError

_EXIT_STATUS = {"verified": 0, "broken": 1, "tail_unverified": 3}
# No event is this long, so a file without line ends is refused before it fills the memory.
_MAX_LINE_CHARS = 256 * 2**20
_EXISTING = click.Path(exists=True, dir_okay=False, path_type=Path)
_out = click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write.",
)


@click.group("audit")
def command() -> None:
    """Export and verify the audit trail."""


@command.command()
@options.data_dir
@_out
def export(data_dir: Path, out: Path) -> None:
    """Write the trail as JSON Lines, with a signed checkpoint beside it."""
    partial = out.with_name(f"{out.name}.partial")
    with api.connect(data_dir, "auditor") as product:
        signed = product.request("GET", "/audit/checkpoint/")
        count, written = Checkpoint.model_validate_json(signed).seq, 0
        try:
            with partial.open("wb") as file:
                for after in range(0, count, MAX_PAGE):
                    page = _page(product, after, min(after + MAX_PAGE, count))
                    file.write(page)
                    written += page.count(b"\n")
            partial.replace(out)
        finally:
            partial.unlink(missing_ok=True)
    _beside(out).write_bytes(signed + b"\n")
    click.echo(f"Wrote {written} events to {out}, and {_beside(out)}.")


@command.command()
@options.data_dir
@_out
def checkpoint(data_dir: Path, out: Path) -> None:
    """Write a signed statement of the trail's head. Keep it away from the database."""
    with api.connect(data_dir, "auditor") as product:
        signed = product.request("GET", "/audit/checkpoint/")
    out.write_bytes(signed + b"\n")
    click.echo(
        f"Wrote a checkpoint at event {Checkpoint.model_validate_json(signed).seq} to {out}."
    )


@command.command()
@click.argument("file", type=_EXISTING)
@click.option("--public-key", type=_EXISTING, help="Locally, audit.pub in the data directory.")
@click.option(
    "--checkpoint",
    "signed",
    type=_EXISTING,
    multiple=True,
    help="May be given several times. Default: FILE.checkpoint.",
)
def verify(file: Path, public_key: Path | None, signed: tuple[Path, ...]) -> None:
    """Verify an export. Exits 0 if verified, 1 if broken, 3 if the tail is unverified."""
    from gridwarden_audit import checkpoints, verification

    signed = signed or ((_beside(file),) if _beside(file).exists() else ())
    heads = [checkpoints.read(path) for path in signed]
    keys = checkpoints.read_public_keys(public_key) if public_key else []
    # An event is ASCII, so a mark or line ends that an editor added change nothing that was hashed.
    with file.open(encoding="utf-8-sig", errors="replace") as opened:
        lines = iter(lambda: opened.readline(_MAX_LINE_CHARS).encode(), b"")
        finding = verification.verify(lines, heads, keys)
    click.echo(f"{finding.state.replace('_', ' ').capitalize()}. {finding.text}")
    sys.exit(_EXIT_STATUS[finding.state])


# A long trail has more pages than a user may ask for in a minute.
@tenacity.retry(
    retry=tenacity.retry_if_exception(
        lambda error: (
            isinstance(error, RemoteError) and error.status == HTTPStatus.TOO_MANY_REQUESTS
        )
    ),
    wait=tenacity.wait_exponential(multiplier=0.5, max=10),
    stop=tenacity.stop_after_delay(150),
    reraise=True,
)
def _page(product: api.Api, after: int, through: int) -> bytes:
    wanted = {"after": after, "through": through, "limit": MAX_PAGE}
    return product.request("GET", "/audit/export/", params=wanted)


def _beside(export_file: Path) -> Path:
    return export_file.with_name(f"{export_file.name}.checkpoint")
