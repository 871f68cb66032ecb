"""The day-ahead N-1 forecast: a classifier, and exact screening where the inputs allow."""
