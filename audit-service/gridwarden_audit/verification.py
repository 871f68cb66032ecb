"""Verifies an export offline, one line at a time."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from gridwarden_audit import chain, checkpoints
from gridwarden_audit.guarantees import BreachError, Judge, Recorded
from gridwarden_contracts.trail import Checkpoint


@dataclass(frozen=True)
class Finding:
    state: Literal["verified", "broken", "tail_unverified"]
    text: str


class _BrokenError(Exception):
    pass


def verify(
    lines: Iterable[bytes], checkpoint: Checkpoint | None, key: Ed25519PublicKey | None
) -> Finding:
    try:
        # 1. The checkpoint was signed by the audit service's key.
        if checkpoint and key and not checkpoints.is_signed_by(checkpoint, key):
            raise _BrokenError("The checkpoint was not signed by this key, or was changed.")
        count = _walk(lines, checkpoint)
        # 6. The export reaches the checkpoint.
        if checkpoint and count < checkpoint.seq:
            raise _BrokenError(
                f"Event {count + 1} is missing: the checkpoint covers {checkpoint.seq} events."
            )
    except _BrokenError as error:
        return Finding("broken", str(error))
    # 7. A signature covers the last event. Otherwise the tail may have been cut or rewritten.
    intact = f"The chain of {count} events is intact"
    if not checkpoint or not key:
        lacking = "public key" if checkpoint else "checkpoint"
        return Finding("tail_unverified", f"{intact}, but its tail is unverified: no {lacking}.")
    if count > checkpoint.seq:
        after = f"the checkpoint ends at event {checkpoint.seq}"
        return Finding("tail_unverified", f"{intact}, but its tail is unverified: {after}.")
    return Finding("verified", f"{intact}, signed at {checkpoint.time}. G1 to G4 held.")


def _walk(lines: Iterable[bytes], checkpoint: Checkpoint | None) -> int:
    judge, seq, previous = Judge(), 0, chain.GENESIS
    for seq, line in enumerate(filter(None, map(bytes.strip, lines)), start=1):
        # 2. Each line is what was hashed.
        event = _read(line, seq)
        # 3. Each event follows the one before.
        if event.get("seq") != seq or event.get("prev") != previous:
            raise _BrokenError(f"Event {seq} is missing, moved, or follows a replaced event.")
        previous = event["hash"]
        # 4. The chain passes through the checkpoint.
        if checkpoint and seq == checkpoint.seq and previous != checkpoint.hash:
            raise _BrokenError(f"The chain was rewritten at or before event {seq}.")
        # 5. What the events record keeps G1 to G4.
        try:
            judge.see(event)
        except BreachError as breach:
            raise _BrokenError(f"Event {seq} records a breach of {breach}.") from None
        except (KeyError, TypeError, AttributeError):
            raise _BrokenError(f"Event {seq} lacks what its kind must record.") from None
    return seq


def _read(line: bytes, seq: int) -> Recorded:
    try:
        if chain.is_intact(line):
            event: Recorded = json.loads(line)
            return event
    except (ValueError, RecursionError):
        pass
    raise _BrokenError(f"Event {seq} was changed: it does not match its hash.")
