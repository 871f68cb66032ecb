"""Rewrites short runs of tokens into one, in a single pass and without backtracking."""

from collections.abc import Callable
from typing import TypeVar

from gridwarden_governance.reading.words.tokens import Token

# Takes a token for each part of its pattern (None for an absent one). Returns None to decline.
_Build = Callable[..., Token | None]
_B = TypeVar("_B", bound=_Build)
_Pattern = list[tuple[frozenset[str], bool]]


class Rules:
    """A pattern lists kinds, such as "number|ordinal month year?". The first rule to fit wins.

    `unless` names the kinds that must not come next.
    """

    def __init__(self) -> None:
        self._by_first_kind: dict[str, list[tuple[_Pattern, list[str], _Build]]] = {}

    def on(self, pattern: str, unless: str = "") -> Callable[[_B], _B]:
        parts = [(frozenset(p.rstrip("?").split("|")), p.endswith("?")) for p in pattern.split()]

        def register(build: _B) -> _B:
            for kind in parts[0][0]:
                self._by_first_kind.setdefault(kind, []).append((parts, unless.split("|"), build))
            return build

        return register

    def rewrite(self, tokens: list[Token]) -> list[Token]:
        rewritten = []
        index = 0
        while index < len(tokens):
            token = tokens[index]
            if token.kind in self._by_first_kind:
                token, index = self._first_fit(tokens, index)
            else:
                index += 1
            rewritten.append(token)
        return rewritten

    def _first_fit(self, tokens: list[Token], start: int) -> tuple[Token, int]:
        for pattern, unless, build in self._by_first_kind[tokens[start].kind]:
            index = start
            found: list[Token | None] = []
            for kinds, optional in pattern:
                if index < len(tokens) and tokens[index].kind in kinds:
                    found.append(tokens[index])
                    index += 1
                elif optional:
                    found.append(None)
                else:
                    break
            else:
                barred = index < len(tokens) and tokens[index].kind in unless
                if not barred and (made := build(*found)):
                    return made._replace(lead=made.lead or tokens[start].lead), index
        return tokens[start], start + 1
