"""Prometheus metrics, on a port of their own so that the public one never serves them."""

import os

import prometheus_client
from prometheus_client import Histogram

from gridwarden_runtime.errors import UnavailableError
from gridwarden_runtime.settings import variable

# From a check, which takes microseconds, to a model on a CPU, which takes minutes.
LATENCY_BUCKETS_S = (
    0.001,
    0.0025,
    0.005,
    0.01,
    0.025,
    0.05,
    0.1,
    0.25,
    0.5,
    1,
    2.5,
    5,
    10,
    30,
    60,
    180,
)

REQUESTS = Histogram(
    "gridwarden_http_request_seconds",
    "Time to answer an HTTP request.",
    ("route", "status"),
    buckets=LATENCY_BUCKETS_S,
)


def expose(host: str, port: int | None) -> None:
    """Serves from a thread of its own, so that a scrape still works when the event loop is busy."""
    if port is None:
        return
    prometheus_client.disable_created_metrics()  # type: ignore[no-untyped-call]
    try:
        prometheus_client.start_http_server(port, host)
    except OSError as error:
        raise UnavailableError(
            f"Port {port} cannot serve metrics ({os.strerror(error.errno or 0)}). "
            f"Choose another with {variable('metrics_port')}."
        ) from error
