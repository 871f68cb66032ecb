"""Measured series: how they are stored, read and summarised. See docs/measurements.md."""

from gridwarden_twin.measurements.deliveries import Delivery, Measured, Source
from gridwarden_twin.measurements.samples import Samples
from gridwarden_twin.measurements.store import IntervalTable, MeasurementStore, Moment

__all__ = [
    "Delivery",
    "IntervalTable",
    "Measured",
    "MeasurementStore",
    "Moment",
    "Samples",
    "Source",
]
