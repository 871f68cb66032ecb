"""Joins runs of tokens into dates, clock times, ranges and network elements."""
