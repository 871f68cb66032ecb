"""Finds the calls that an operator's words ask for, and knows when it is sure."""

from gridwarden_governance.reading.reader import Reader
from gridwarden_governance.reading.words.vocabulary import from_file as read_vocabulary

__all__ = ["Reader", "read_vocabulary"]
