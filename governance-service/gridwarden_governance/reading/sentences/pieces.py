"""Cuts a message at its joints."""

from collections.abc import Iterator
from dataclasses import dataclass

from gridwarden_governance.reading.words.kinds import MEANING, NUMBERS
from gridwarden_governance.reading.words.tokens import Token, has, kind_at

_STRENGTH = ("", "comma", "stop", "but", "and", "versus", "then", "correction")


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


def cut(tokens: list[Token]) -> Iterator[Piece]:
    joint = ""
    current: list[Token] = []
    for index, token in enumerate(tokens):
        name = token.value if token.kind == "joint" else token.kind
        if token.kind == "dash" and not (
            kind_at(tokens, index + 1) in NUMBERS and kind_at(tokens, index - 1) in NUMBERS
        ):
            name = "comma"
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
