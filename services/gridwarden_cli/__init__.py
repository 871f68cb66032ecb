"""The gridwarden command and the local launcher."""
