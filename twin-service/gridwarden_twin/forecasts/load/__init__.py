"""Our own day-ahead load forecast."""
