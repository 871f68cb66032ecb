"""The fast path: pandapower builds the per-unit circuit once, and lightsim2grid solves it."""
