"""ENTSO-E's Transparency Platform: its exports, its API documents and entsoe-py's tables."""
