"""gridwarden bench solver."""

from functools import partial
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from gridwarden_evaluation.benchmarks.solver import Comparison

_NETWORKS = ("bundled", "case118", "case1354pegase")


@click.command("solver")
@click.option(
    "--network",
    "networks",
    type=click.Choice(_NETWORKS),
    multiple=True,
    default=_NETWORKS,
    help="Screen only this network. May be repeated.",
)
@click.option(
    "--hours", type=click.IntRange(1, 87_600), default=8760, show_default=True, help="To label."
)
@click.option(
    "--loop-cases",
    type=click.IntRange(1),
    default=200,
    show_default=True,
    help="The most outages that the runpp loop solves per network. The rest is extrapolated.",
)
def command(networks: tuple[str, ...], hours: int, loop_cases: int) -> None:
    """Time AC N-1 and labelling beside a plain runpp loop and pypowsybl. Takes some minutes."""
    from rich.console import Console
    from rich.progress import Progress

    from gridwarden_evaluation.benchmarks import solver

    with Progress(console=Console(stderr=True), refresh_per_second=1) as bars:
        result = solver.run(
            networks,
            hours,
            loop_cases,
            lambda step, total: partial(bars.advance, bars.add_task(step, total=total)),
        )
    for comparison in result.comparisons:
        click.echo(_text(comparison))
    click.echo(
        f"Peak memory: {result.peak_mib:.0f} MiB "
        f"(target: under {solver.MEMORY_TARGET_MIB}, "
        f"{_verdict(result.peak_mib < solver.MEMORY_TARGET_MIB)}); "
        f"{result.peak_with_pypowsybl_mib:.0f} MiB after the pypowsybl comparison"
    )


def _text(row: "Comparison") -> str:
    lines = [f"{row.study}, reactive limits {'on' if row.reactive_limits else 'off'}"]
    sampled = f", extrapolated from {row.loop_cases}" if row.loop_cases < row.cases else ""
    for name, duration, remark in (
        ("solver", row.solver, f"{row.cases} cases"),
        ("runpp loop", row.loop, f"voltages within {row.voltage_difference_pu:.0e} pu{sampled}"),
        ("pypowsybl", row.pypowsybl, ""),
    ):
        if duration:
            times = f"{duration.wall_s:10.4f} s wall {duration.cpu_s:10.4f} s CPU"
            lines.append(f"  {name:<11}{times}  {remark}".rstrip())
    speed_up = f"  speed-up   {row.wall_speed_up:10.0f} x wall {row.cpu_speed_up:10.0f} x CPU"
    if row.target:
        reached = min(row.wall_speed_up, row.cpu_speed_up) >= row.target
        speed_up += f"  target: {row.target}, {_verdict(reached)}"
    return "\n".join([*lines, speed_up, ""])


def _verdict(reached: bool) -> str:
    return "met" if reached else "missed"
