"""Chains made outside the service, as someone with the database's files could make them."""

import json
from datetime import UTC, datetime

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from gridwarden_audit import chain, checkpoints

CREDENTIAL = "audit-0123456789abcdef"
WITNESS_CREDENTIAL = "witness-0123456789abcdef"
KEY = Ed25519PrivateKey.generate()
NOW = datetime(2025, 1, 1, tzinfo=UTC)


def sealed(events):
    """The lines of a valid chain, and its signed head."""
    lines, digest = [], chain.GENESIS
    for seq, event in enumerate(events, 1):
        line, digest = chain.seal(event, seq, NOW, digest)
        lines.append(line.encode() + b"\n")
    return lines, checkpoints.sign(KEY, len(lines), digest, NOW)


def forge(lines, seq):
    """A valid chain in which one event names another user, and its last hash."""
    events = [json.loads(line) for line in lines]
    events[seq - 1]["user"] = "someone else"
    forged, head = sealed(events)
    return forged, head.hash


def public_pem(key):
    return key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
