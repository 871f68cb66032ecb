"""Keeps the trail's checkpoints in storage of its own, and accepts one only if it extends the last.

Whoever holds the database and the signing key can make a whole new trail that verifies. They
cannot make it pass through a checkpoint that is kept here.
"""
