"""Every proposal reaches one recorded end, also when the process that held it died."""

from datetime import timedelta

from gridwarden_contracts import events
from gridwarden_governance.approvals.proposals import Proposal, Proposals
from gridwarden_governance.resources import Resources
from gridwarden_governance.runs.ledger import end_key

# Beyond the time that an approval's own calls to the twin can take.
SETTLING_MARGIN = timedelta(seconds=30)


async def close_open_proposals(resources: Resources) -> None:
    store, now = Proposals(resources.database), resources.clock()
    # An approval asks the twin twice: for the basis, then for the effect.
    abandoned = now - 2 * timedelta(seconds=resources.settings.twin_timeout_s) - SETTLING_MARGIN
    # Those that need the twin's answer go last, so that its outage delays no other.
    for proposal in sorted(await store.unended(), key=lambda p: p.status == "approved"):
        ended: Proposal | None = proposal
        match proposal.status:
            case "draft" | "pending":
                ended = (
                    await store.move(proposal, "expired") if now >= proposal.expires_at else None
                )
            case "approved" if proposal.decided_at and proposal.decided_at <= abandoned:
                stored = await resources.twin.effect(proposal.proposal_id)
                ended = await store.move(proposal, "executed" if stored else "failed")
            case "approved":
                ended = None
        if ended:
            await record_end(resources, ended)


async def record_end(resources: Resources, proposal: Proposal) -> None:
    """Safe to repeat: the trail takes a proposal's end only once."""
    about = {
        **proposal.names(),
        "session_id": proposal.session_id,
        "run_id": proposal.run_id,
        "user": proposal.decided_by or proposal.proposed_by,
        "key": end_key(proposal.proposal_id),
    }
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
