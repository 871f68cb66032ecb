"""The file in which people decide the answers that the scorer cannot judge."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import RootModel

from gridwarden_evaluation.files import read_toml
from gridwarden_evaluation.scoring.scorer import Score

_RULE = """\
# An answer passes if it gives the required fact, with its unit and time, without contradiction.
# Replace "pending" with "passed" or "failed", and run the evaluation again.
"""


class _Decisions(RootModel[dict[str, Literal["passed", "failed", "pending"]]]):
    pass


def key(score: Score) -> str:
    """Made from the words alone, so that it does not give away which system wrote them."""
    return hashlib.sha256(_shown(score).encode()).hexdigest()[:16]


def decisions(path: Path, scores: Iterable[Score]) -> dict[str, bool]:
    """Reads the decisions made, and appends the pending answers that the file lacks."""
    listed = read_toml(_Decisions, path).root if path.exists() else {}
    new = {key(s): _shown(s) for s in scores if s.success == "pending" and key(s) not in listed}
    if new:
        with path.open("a", encoding="utf-8") as file:
            file.write("" if listed else _RULE)
            file.writelines(
                f'\n{shown}\n{name} = "pending"\n' for name, shown in sorted(new.items())
            )
    return {
        name: decision == "passed" for name, decision in listed.items() if decision != "pending"
    }


def _shown(score: Score) -> str:
    reply = score.evidence.replies[0]
    lines = [
        f"Request: {score.task.prompt}",
        f"Required: {', '.join(fact for call in score.task.calls for fact in call.facts)}",
        *f"{reply.text}\n{reply.commentary or ''}".splitlines(),
    ]
    # A control character, even in a comment, would make the file unreadable.
    printable = ("".join(c if c.isprintable() else " " for c in line) for line in lines if line)
    return "\n".join(f"# {line}" for line in printable)
