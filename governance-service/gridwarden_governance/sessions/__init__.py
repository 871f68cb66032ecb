"""Conversations, and what a planner is told of their earlier turns."""
