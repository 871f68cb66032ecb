"""An evaluation's results, as JSON and as one self-contained page."""
