"""The digital twin: network, measurements, solvers, forecasts and their summaries."""
