"""Finds the known word that a mistyped one stands for, where only one meaning is near."""

import re
from collections.abc import Mapping

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gridwarden_governance.reading.words.spelling import LONGEST_ENDING, SOUND


class Typos:
    def __init__(self, meanings: Mapping[str, str]) -> None:
        """`meanings` has each key that may be guessed, with "" for one that only joins a phrase."""
        self._meanings = meanings
        self._by_initial: dict[str, list[str]] = {}
        self._by_consonants: dict[str, list[str]] = {}
        for key in sorted(meanings):
            if len(key.strip("~*")) > 2 + key.startswith(SOUND):
                self._by_initial.setdefault(_initial(key), []).append(key)
                self._by_consonants.setdefault(_consonants(key), []).append(key)

    def guess(self, word: str, spoken: str) -> tuple[str, ...]:
        # "Pwr" and "dmnd" have lost their vowels.
        clipped = self._by_consonants.get(word, []) if len(word) > 2 else []
        near = self._nearest(word) or self._agreed(clipped) or self._nearest(spoken)
        return near or self._nearest_stem(spoken)

    def _nearest(self, key: str) -> tuple[str, ...]:
        length = len(key.lstrip(SOUND))
        if length < (5 if key.startswith(SOUND) else 3):
            return ()
        found = process.extract(
            key,
            self._by_initial.get(_initial(key), ()),
            scorer=OSA.distance,
            score_cutoff=2 if length > 8 else 1,
        )
        near = [
            word
            for word, distance, _ in found
            if distance == found[0][1] and (min(length, len(word) + 1) > 4 or _is_slip(key, word))
        ]
        # Swapped and lost letters are likelier than wrong ones: "generaton" is no "generator".
        return self._agreed(near) or self._agreed([word for word in near if _is_slip(key, word)])

    def _nearest_stem(self, spoken: str) -> tuple[str, ...]:
        return self._agreed(
            [
                stem
                for stem in self._by_initial.get(_initial(spoken), ())
                if stem.endswith("*")
                and 7 < len(stem) <= len(spoken) + 2 <= len(stem) + LONGEST_ENDING
                and any(
                    OSA.distance(stem[:-1], spoken[: len(stem) - cut]) <= 1 for cut in (0, 1, 2)
                )
            ]
        )

    def _agreed(self, keys: list[str]) -> tuple[str, ...]:
        """A typo as near to "june" as to "july" is not corrected."""
        return tuple(keys) if len({self._meanings[key] for key in keys} - {""}) <= 1 else ()


def _initial(key: str) -> str:
    return key[:2] if key.startswith(SOUND) else key[:1]


def _consonants(word: str) -> str:
    return word[0] + re.sub("[aeiou]", "", word[1:])


def _is_slip(typed: str, word: str) -> bool:
    """Short words are one letter from many others, so only a swap or a lost letter counts."""
    return sorted(typed) == sorted(word) or (len(word) > len(typed) and typed[-1] == word[-1])
