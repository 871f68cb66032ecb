"""Separates what a message asks from what it denies, mentions or chats about."""
