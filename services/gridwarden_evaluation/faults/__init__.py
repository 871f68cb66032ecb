"""The fault campaign: kills real processes under load, then judges what they left behind."""
