"""gridwarden network check."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gridwarden_runtime.settings import variable

if TYPE_CHECKING:
    from gridwarden_twin.network_files import NetworkReport


@click.command("check")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--mapping", type=click.Path(path_type=Path), help="Check this mapping against it.")
@click.option(
    "--enforce-reactive-limits",
    is_flag=True,
    envvar=variable("enforce_reactive_limits"),
    help="Hold generators within their reactive limits, as the twin will with that setting.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def command(file: Path, mapping: Path | None, enforce_reactive_limits: bool, as_json: bool) -> None:
    """Read a network, solve it, and say whether the twin would take it.

    FILE is pandapower JSON, MATPOWER (.m, .mat), CGMES (a folder or zip), UCTE-DEF (.uct) or
    PSS/E (.raw, .rawx).
    """
    from gridwarden_twin.network.grid import build_grid
    from gridwarden_twin.network.mapping import NetworkMapping, read_mapping
    from gridwarden_twin.network_files import check_network, load_network

    net = load_network(file)
    report = check_network(net, enforce_reactive_limits=enforce_reactive_limits)
    # `up` builds the grid too, and refuses limits that contradict each other.
    chosen = read_mapping(mapping) if mapping else NetworkMapping()
    ties = build_grid(file.name, net, chosen, enforce_reactive_limits).allocation.tied_elements
    if as_json:
        click.echo(json.dumps(asdict(report) | {"tied_elements": ties}, indent=2))
    else:
        click.echo(_text(report, ties))


def _text(report: "NetworkReport", ties: dict[str, int]) -> str:
    loading, error = report.max_loading_percent, report.stored_voltage_error_pu
    rows = {
        "Size": f"{report.buses} buses, {report.lines} lines, {report.transformers} transformers, "
        f"{report.generators} generators, {report.loads} loads",
        "N-1 outages": report.n1_outages,
        "Slack": f"bus {', '.join(report.slack_buses)}, supplying {report.slack_p_mw:.1f} MW",
        "Power flow": f"converged with {report.load_mw:.1f} MW of load, by {report.solver}",
        "Voltages": f"{report.min_voltage_pu:.3f} to {report.max_voltage_pu:.3f} pu",
        "Stored voltages": "none" if error is None else f"reproduced within {error:.4f} pu",
        "Highest loading": "unknown" if loading is None else f"{loading:.1f}%",
        "Missing limits": f"branches: {report.branches_without_rating}, "
        f"buses: {report.buses_without_voltage_limits}",
        "Elements tied": ", ".join(f"{count} to {series}" for series, count in ties.items()),
        "Hash": report.network_hash,
    }
    lines = [f"{label:<17}{value}" for label, value in rows.items()]
    warnings = [f"Warning: {warning}" for warning in report.warnings]
    return "\n".join([*lines, *warnings, "The network is accepted."])
