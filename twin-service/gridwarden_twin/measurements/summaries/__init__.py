"""The handlers of the series tools, and the arithmetic behind their summaries."""
