"""Every proposal reaches one recorded end, also when the process that held it died."""

from datetime import datetime, timedelta
from typing import Any

from gridwarden_contracts import events
from gridwarden_governance.approvals.proposals import Proposal, Proposals
from gridwarden_governance.resources import Resources
from gridwarden_governance.runs.ledger import end_key

# How far the twin's clock may be behind governance's.
SETTLING_MARGIN = timedelta(seconds=10)


def approval_deadline(resources: Resources, decided_at: datetime) -> datetime:
    """An approval asks the twin twice: for the basis, then for the effect."""
    return decided_at + 2 * timedelta(seconds=resources.settings.twin_timeout_s)


def use_key(proposal: Proposal) -> str:
    return f"use of {proposal.proposal_id}"


async def close_open_proposals(resources: Resources) -> None:
    store, now = Proposals(resources.database), resources.clock()
    # Those that need the twin's answer go last, so that its outage delays no other.
    unended = sorted(await store.unended(), key=lambda p: p.status in ("approved", "executed"))
    for proposal in unended:
        ended: Proposal | None = proposal
        match proposal.status:
            case "draft" | "pending":
                ended = (
                    await store.move(proposal, "expired") if now >= proposal.expires_at else None
                )
            case "approved":
                deadline = approval_deadline(resources, proposal.decided_at or now)
                is_abandoned = now >= deadline + SETTLING_MARGIN
                ended = await _settle(resources, proposal) if is_abandoned else None
        if ended:
            await record_end(resources, ended)


async def _settle(resources: Resources, proposal: Proposal) -> Proposal | None:
    """A dead process's messages may still arrive, and must not make a recorded failure untrue.

    The twin refuses the call by now. The trail refuses the approval once its key is taken.
    """
    store = Proposals(resources.database)
    if await resources.twin.effect(proposal.proposal_id):
        return await store.move(proposal, "executed")
    await resources.audit.append_once(
        events.ApprovalRefused(**_about(proposal), code="approval_abandoned", key=use_key(proposal))
    )
    return await store.move(proposal, "failed")


def _about(proposal: Proposal) -> dict[str, Any]:
    return {
        **proposal.names(),
        "session_id": proposal.session_id,
        "run_id": proposal.run_id,
        "user": proposal.decided_by or proposal.proposed_by,
    }


async def record_end(resources: Resources, proposal: Proposal) -> None:
    """Safe to repeat: the trail takes a proposal's end only once."""
    about = {**_about(proposal), "key": end_key(proposal.proposal_id)}
    event: events.Event
    if proposal.status not in ("executed", "failed"):
        event = events.ProposalEnded(**about, kind=f"proposal_{proposal.status}")
    else:
        about |= {"run_id": proposal.decided_in, "duration_ms": None}
        if proposal.status == "executed" and (
            outcome := await resources.twin.effect(proposal.proposal_id)
        ):
            event = events.CallCompleted(**about, **dict(outcome))
        else:
            event = events.CallFailed(**about, code="effect_not_stored")
    await resources.audit.append_once(event)
    await Proposals(resources.database).move(proposal, proposal.status, end_recorded=True)
