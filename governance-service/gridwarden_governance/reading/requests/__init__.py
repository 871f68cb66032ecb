"""Drafts each request from its words and from the conversation."""
