"""The network model in use: its elements, limits and ties to measured series."""
