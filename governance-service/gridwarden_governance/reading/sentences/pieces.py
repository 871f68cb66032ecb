"""Cuts a message at its joints."""

from collections.abc import Iterator
from dataclasses import dataclass

from gridwarden_governance.reading.words.kinds import MEANING, NUMBERS
from gridwarden_governance.reading.words.tokens import Token, has, kind_at

_STRENGTH = ("", "comma", "stop", "but", "and", "versus", "then", "correction")
_QUESTIONS = ("what", "whats", "how")
_ASKING_PHRASES = (*_QUESTIONS, "which", "describe", "list", "show")


@dataclass(frozen=True)
class Piece:
    # What joins it to the piece before: one of _STRENGTH.
    joint: str
    tokens: list[Token]
    # It tells of something, and asks for nothing.
    background: bool = False

    @property
    def meaningful(self) -> bool:
        return any(token.kind in MEANING for token in self.tokens)


def is_question(token: Token) -> bool:
    """A phrase such as "how hot" asks, as well as naming its subject."""
    first, _, rest = token.text.partition(" ")
    return token.kind in MEANING and bool(rest) and first in _ASKING_PHRASES


def cut(tokens: list[Token]) -> Iterator[Piece]:
    joint = ""
    current: list[Token] = []
    for index, token in enumerate(tokens):
        name = token.value if token.kind == "joint" else token.kind
        if token.kind == "dash" and not (
            kind_at(tokens, index + 1) in NUMBERS and kind_at(tokens, index - 1) in NUMBERS
        ):
            name = "comma"
        if current and (unwritten := _unwritten_joint(current, tokens, index)):
            yield Piece(joint, current)
            joint, current = unwritten, []
        if name not in _STRENGTH:
            current.append(token)
            continue
        if current:
            yield (piece := Piece(joint, current))
            # A joint holds until a piece that means something: "and, if you can, the minimum".
            if piece.meaningful or has(current, "number"):
                joint = ""
        joint, current = max(joint, name, key=_STRENGTH.index), []
    if current:
        yield Piece(joint, current)


def _unwritten_joint(current: list[Token], tokens: list[Token], index: int) -> str:
    token, first = tokens[index], current[0]
    if token.text.partition(" ")[0] in _QUESTIONS:
        # "After the storm on Monday what was ..."
        return "comma" * (first.kind in ("after", "since", "given") or first.lead == "with")
    if token.kind == "date" and token.lead == "with" and current[-1].kind == "date":
        return "versus"
    purpose = token.kind == "to" and kind_at(tokens, index + 1) in ("why", "unknown")
    return "but" * (token.kind == "given" or (purpose and current[-1].kind in ("date", "clock")))
