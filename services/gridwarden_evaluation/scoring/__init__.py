"""Judges runs from their evidence. It shares no code with governance, and trusts no model."""
