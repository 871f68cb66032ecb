"""Turns drafts into calls, candidates or a question."""
