"""The 118 tasks, made for whatever network and measurements are loaded."""
