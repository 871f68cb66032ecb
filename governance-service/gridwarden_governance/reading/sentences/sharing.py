"""Completes a request from the one after it, as in "solar and wind on 3 March"."""

from gridwarden_governance.reading.notes import Notes
from gridwarden_governance.reading.sentences.clauses import ADDING, Clause, family
from gridwarden_governance.reading.words.kinds import (
    CLOCKS,
    DAYS,
    LINES,
    TIME,
)
from gridwarden_governance.reading.words.tokens import Token, has, values


def share(clauses: list[Clause], notes: Notes) -> list[Clause]:
    for clause, following in zip(clauses[-2::-1], clauses[:0:-1], strict=True):
        _share_backwards(clause, following, notes)
    return clauses


def _share_backwards(clause: Clause, following: Clause, notes: Notes) -> None:
    ours, theirs = clause.tokens, following.tokens
    if following.joint == "correction":
        return
    if has(ours, *DAYS) and has(theirs, *DAYS) and not has(ours, "versus"):
        # What is compared is the two periods.
        ours[:] = [token for token in ours if token.value not in ("compare", "difference")]
    if family(ours) in ("notifications", "catalogue") or (
        family(ours) == "network" and not has(ours, *LINES)
    ):
        return
    shared = _shared_time(ours, following) + _shared_subject(ours, following, notes)
    ours += [token for token in theirs if token.kind in shared]


def _shared_time(ours: list[Token], following: Clause) -> list[str]:
    theirs = following.tokens
    shared = ["zone"] if following.joint in ADDING and not has(ours, "zone") else []
    if not has(ours, *DAYS, "now"):
        shared += (*DAYS, "now")
    alike = family(theirs) in (family(ours), "")
    if not has(ours, *CLOCKS, "now") and alike and not (has(ours, *DAYS) and family(theirs)):
        shared += ("clock", "hours")
    return shared


def _shared_subject(ours: list[Token], following: Clause, notes: Notes) -> list[str]:
    theirs = following.tokens
    shared = []
    bare = family(ours) and not has(ours, *TIME, "variant") and following.joint in ("and", "comma")
    own_statistic = has(theirs[:1], "statistic")
    if bare and has(theirs, "variant") and not has(theirs, "run", "ask") and not own_statistic:
        plural = any(token.kind == "variant" and token.text.endswith("s") for token in theirs)
        if plural or has(ours, "run"):
            shared.append("variant")
        else:
            notes.doubt("shared variant", values(ours, "series") != values(theirs, "series"))
    if bare and "wind" in values(ours, "series"):
        shared.append("hint")
    trailing = not own_statistic if bare else has(theirs[-1:], "statistic") and not family(theirs)
    return shared + ["statistic"] * (trailing and not has(ours, "statistic"))
