"""A TSO's own network: reading its file, checking it, and naming it by a hash."""

from gridwarden_twin.network_files.check import NetworkReport, check_network
from gridwarden_twin.network_files.hashing import network_hash
from gridwarden_twin.network_files.loading import load_network
from gridwarden_twin.network_files.refusal import InvalidNetworkError

__all__ = ["InvalidNetworkError", "NetworkReport", "check_network", "load_network", "network_hash"]
