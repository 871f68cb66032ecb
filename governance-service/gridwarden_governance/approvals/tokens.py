"""Approval tokens. Only their hashes are kept, each bound to one approver and one exact call."""

import hashlib
import json
import secrets
from datetime import datetime

from gridwarden_contracts.tokens import PREFIX, TOKEN
from gridwarden_governance.approvals.proposals import Proposal
from gridwarden_governance.ephemeral import Ephemeral


def proposal_of(token: str) -> str | None:
    found = TOKEN.fullmatch(token)
    return found[1] if found else None


async def mint(store: Ephemeral, proposal: Proposal, approver: str, now: datetime) -> str:
    token = f"{PREFIX}{proposal.proposal_id}{secrets.token_hex(32)}"
    ttl_s = (proposal.expires_at - now).total_seconds()
    await store.add_member(_key(proposal), _binding(token, proposal, approver), ttl_s)
    return token


async def claim(store: Ephemeral, token: str, proposal: Proposal, approver: str) -> bool:
    """Atomic. Success ends every token of the proposal; failure ends none."""
    return await store.claim(_key(proposal), _binding(token, proposal, approver))


def _key(proposal: Proposal) -> str:
    return f"tokens:{proposal.proposal_id}"


def _binding(token: str, proposal: Proposal, approver: str) -> str:
    bound = [token, approver, proposal.session_id, proposal.tool, proposal.args]
    return hashlib.sha256(json.dumps(bound, sort_keys=True).encode()).hexdigest()
