"""A campaign's result, as text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from gridwarden_evaluation.faults.campaign import Result
from gridwarden_evaluation.faults.strikes import Kill

_BREACHES_SHOWN = 10


def of_kill(kill: Kill) -> str:
    strike = kill.strike
    held = f", holding {kill.proposal_id} at {strike.moment} (message {strike.fate})"
    return f"Killed {strike.part}{held if strike.moment else ''}."


def lines(result: Result, verdict: Mapping[str, Sequence[str]]) -> Iterator[str]:
    evidence, diary = result.evidence, result.evidence.diary
    between = result.between_claim_and_execution
    yield _tally(f"Kills in {result.striking_s:.0f} s", (k.strike.part for k in result.kills))
    yield _tally("  between a token's claim and its execution", (k.strike.part for k in between))
    yield _tally(
        "  how those proposals ended",
        (evidence.statuses.get(kill.proposal_id or "", "lost") for kill in between),
    )
    yield _tally("Requests", diary.outcomes.elements())
    yield _tally("Proposals", evidence.statuses.values())
    yield f"Approved calls sent to the twin: {len(evidence.calls)}"
    yield f"Studies stored: {len(evidence.studies)}"
    yield f"Replies received: {len(diary.replies)}"
    yield f"Events: {len(evidence.trail)}, under {len(diary.checkpoints)} checkpoints"
    if result.recovery_s is not None:
        yield f"Recovered {result.recovery_s:.1f} s after the last kill"
    yield ""
    for claim, breaches in verdict.items():
        yield f"{claim}: {f'BROKEN, {len(breaches)} times' if breaches else 'held'}"
        yield from (f"  {breach}" for breach in breaches[:_BREACHES_SHOWN])


def _tally(title: str, names: Iterable[str]) -> str:
    counts = Counter(names)
    parts = ", ".join(f"{name}: {count}" for name, count in counts.most_common())
    return f"{title}: {counts.total()}" + (f" ({parts})" if parts else "")
