"""gridwarden bench solver."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from gridwarden_evaluation.benchmarks.solver import Comparison
    from gridwarden_evaluation.benchmarks.solver_baselines import Duration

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

    # Rich would otherwise move the results to the terminal when they are sent to a file.
    with Progress(
        console=Console(stderr=True), refresh_per_second=1, redirect_stdout=sys.stdout.isatty()
    ) as bars:

        def progress(step: str, total: int) -> Callable[[], None]:
            return partial(bars.advance, bars.add_task(step, total=total))

        for comparison in solver.compare(networks, hours, loop_cases, progress):
            click.echo(_text(comparison))
        peak, target = solver.peak_mib(), solver.MEMORY_TARGET_MIB
        click.echo(
            f"Peak memory: {peak:.0f} MiB  target: under {target}, {_verdict(peak < target)}"
        )
        for study, duration in solver.time_pypowsybl(networks, progress):
            click.echo(f"\n{study}\n  {'pypowsybl':<11}{_times(duration)}")


def _times(duration: "Duration") -> str:
    return f"{duration.wall_s:10.4f} s wall {duration.cpu_s:10.4f} s CPU"


def _text(row: "Comparison") -> str:
    lines = [f"{row.study}, reactive limits {'on' if row.reactive_limits else 'off'}"]
    sampled = f", extrapolated from {row.loop_cases}" if row.loop_cases < row.cases else ""
    for name, duration, remark in (
        ("solver", row.solver, f"{row.cases} cases"),
        ("runpp loop", row.loop, f"voltages within {row.voltage_difference_pu:.0e} pu{sampled}"),
    ):
        lines.append(f"  {name:<11}{_times(duration)}  {remark}")
    speed_up = f"  speed-up   {row.wall_speed_up:10.0f} x wall {row.cpu_speed_up:10.0f} x CPU"
    if row.target:
        reached = min(row.wall_speed_up, row.cpu_speed_up) >= row.target
        speed_up += f"  target: {row.target}, {_verdict(reached)}"
    return "\n".join([*lines, speed_up, ""])


def _verdict(reached: bool) -> str:
    return "met" if reached else "missed"
