"""Cuts a message into tokens, and gives each word its meaning."""
