"""What a verdict is written from, and what it gives."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import tzinfo

from gridwarden_contracts.base import JsonObject
from gridwarden_contracts.replies import Fact, Span
from gridwarden_governance.replies import wording

_MARK = re.compile(r"\{(\w+)\.(amount|count|when|element|label|statement)\}")


@dataclass(frozen=True)
class Verdict:
    """One or two sentences that answer the question.

    A verdict writes no value itself. It marks the place: `{max.amount}` is "9,510 MW",
    `{max.when}` is "at …" or "from … to …", and there are `element`, `label` and `statement`.
    `count` is the number alone, for a sentence that names its unit: "6 of the 87 outages".
    """

    text: str
    # For the Results block, besides those marked and those asked for. Absent ones are skipped.
    mandatory: Sequence[str] = ()


def joined(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


class Findings:
    """The facts of one call by name, with its validated arguments and what the operator asked."""

    def __init__(self, facts: Sequence[Fact], args: JsonObject, asks: Sequence[str]) -> None:
        self._facts = {fact.name: fact for fact in facts}
        self.args = args
        self.asks = [name for name in asks if name in self._facts]

    def __contains__(self, name: str) -> bool:
        return name in self._facts

    def __getitem__(self, name: str) -> Fact:
        return self._facts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._facts)

    def number(self, name: str) -> float:
        return float(self._facts[name].value)

    def render(self, verdict: Verdict, zone: tzinfo) -> tuple[Span, ...]:
        spans, position = [], 0
        for mark in _MARK.finditer(verdict.text):
            fact = self._facts[mark[1]]
            shown = {
                "amount": wording.amount(fact),
                "count": wording.amount(fact).partition(" ")[0],
                "when": wording.when(fact, zone),
                "element": wording.one_line(fact.element or ""),
                "label": fact.label,
                "statement": fact.text,
            }
            spans += [
                Span(text=verdict.text[position : mark.start()]),
                Span(text=shown[mark[2]], fact=fact.id),
            ]
            position = mark.end()
        spans.append(Span(text=verdict.text[position:]))
        return tuple(span for span in spans if span.text)
