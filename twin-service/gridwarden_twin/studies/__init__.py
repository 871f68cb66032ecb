"""The stored effects of approved calls."""
