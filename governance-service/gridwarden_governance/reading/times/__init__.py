"""Days, clock times and zones, and where they fall on the time line."""
