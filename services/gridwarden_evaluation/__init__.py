"""Task suite, scorer, baselines, ablations and benchmarks."""
