"""gridwarden bench reading"""

import statistics

import click


@click.command("reading")
@click.option("--repeats", type=click.IntRange(1), default=15, show_default=True)
@click.option(
    "--lines",
    type=click.IntRange(30, 50_000),
    default=100,
    show_default=True,
    help="The size of the network whose names the reader knows.",
)
def command(repeats: int, lines: int) -> None:
    """Time the request reader. Exits 1 if its time grows faster than a message's length."""
    from gridwarden_evaluation.benchmarks import reading

    reader = reading.new_reader(lines)
    everyday = reading.everyday_ms(reader, repeats)
    click.echo(
        f"Everyday requests: median {statistics.median(everyday):.2f} ms, "
        f"slowest {max(everyday):.2f} ms.\n"
    )
    lengths = "".join(f"{length:>8}" for length in reading.LENGTHS)
    click.echo(f"{'ms, by characters':<20}{lengths}  growth per character")
    worst = 0.0
    for growth in reading.growths(reader, repeats):
        times = "".join(f"{time:>8.2f}" for time in growth.times_ms)
        click.echo(f"{growth.shape:<20}{times}{growth.ratio:>8.2f}")
        worst = max(worst, growth.ratio)
    linear = worst < reading.MAX_GROWTH
    click.echo(
        f"\nWorst growth {worst:.2f}. Limit {reading.MAX_GROWTH}: {'met' if linear else 'MISSED'}."
    )
    if not linear:
        raise SystemExit(1)
