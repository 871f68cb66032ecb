"""First questions that have an answer in the loaded data."""

from collections.abc import Iterator
from datetime import tzinfo

from gridwarden_contracts.catalogue import Holdings
from gridwarden_governance.twin import Known


def questions(holdings: Holdings, known: Known | None, zone: tzinfo) -> Iterator[tuple[str, str]]:
    """Each with the tool that answers it."""
    if holdings.load_day:
        yield "get_timeseries", f"What was the peak load on {holdings.load_day}?"
    if holdings.compared_day:
        yield "compare_series", f"Compare actual load with the forecast on {holdings.compared_day}"
    if holdings.operating_point:
        at = f"{holdings.operating_point.astimezone(zone):%Y-%m-%d %H:%M}"
        yield "simulate_snapshot", f"Run a power flow at {at}"
        yield "screen_n1", f"Are we N-1 secure at {at}?"
        if known and known.line_names:
            line = min(known.line_names)
            yield "simulate_with_line_outages", f"What if line {line} trips at {at}?"
    if known and known.catalogue.sample_data:
        yield "run_security_forecast", "Run the security forecast for tomorrow"
    yield "list_notifications", "Show the latest notifications"
    yield "list_series", "Which series are there?"
