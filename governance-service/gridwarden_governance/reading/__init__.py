"""Finds the calls that an operator's words ask for, and knows when it is sure."""

from gridwarden_governance.reading.reader import Reader

__all__ = ["Reader"]
