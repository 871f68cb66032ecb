"""Gives each word its meaning: the longest known phrase wins, and a typo takes the nearest word."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gridwarden_governance.reading.words.spelling import fold, is_greek, sound
from gridwarden_governance.reading.words.tokens import Token, has, kind_at, scan
from gridwarden_governance.reading.words.unknown import Unknowns
from gridwarden_governance.reading.words.vocabulary import Entry, ordinary_words

_LONGEST_WORD = 24
_LONGEST_ENDING = 5
# Keys of words that are matched by sound start with this, and those of stems end in a star.
_SOUND = "~"
# A word with one of these meanings is never guessed from a typo: its neighbours mean too much else.
_NEVER_GUESSED = {"number", "ordinal", "foreign", "zone", "negation", "lead", "joint", "person"}


@dataclass
class _Node:
    following: dict[str, "_Node"] = field(default_factory=dict)
    meanings: list[Token] = field(default_factory=list)


class Lexicon:
    def __init__(self, built_in: Iterable[Entry], names: Iterable[Entry], own: Iterable[Entry]):
        self._root = _Node()
        self._known: set[str] = set()
        self._ordinary = ordinary_words()
        for entry in built_in:
            self._add(entry, self._node(entry))
            if is_greek(entry.phrase) and entry.phrase.isalpha():
                # Its exact spelling tells a word from others that sound the same.
                exact = fold(entry.phrase)
                self._known.add(exact)
                self._add(entry, self._root.following.setdefault(exact, _Node()))
        # Stored names are data: none may take over a word that already means something.
        for entry in [entry for entry in names if self._is_new(entry)]:
            for by_sound in (False, True):
                self._add(entry, self._node(entry._replace(by_sound=by_sound)))
        placed = [(entry, self._node(entry)) for entry in own]
        for _, node in placed:
            node.meanings.clear()
        for entry, node in placed:
            self._add(entry, node)
        self._spellings: dict[str, list[str]] = {}
        self._skeletons: dict[str, list[str]] = {}
        for key in sorted(self._known):
            if len(key.strip("~*")) > 2 + key.startswith(_SOUND) and self._may_be_guessed(key):
                self._spellings.setdefault(_initial(key), []).append(key)
                self._skeletons.setdefault(_skeleton(key), []).append(key)
        self._keys = lru_cache(maxsize=20_000)(self._find_keys)

    def read(self, message: str) -> list[Token]:
        """An `unknown` token's value says what sort of word it is."""
        scanned = [part for token in scan(message) for part in self._parted(token)]
        spoken = sum(self._is_greek(token.text) for token in scanned if token.kind == "word")
        tokens = _attach_leads(list(self._label(scanned, spoken > 0)))
        if not has(tokens, "unknown"):
            return tokens
        # One name that sounds Greek does not make an English message Greeklish.
        sort = Unknowns(message, spoken > 1).sort
        return [t._replace(value=sort(t.text)) if t.kind == "unknown" else t for t in tokens]

    def _parted(self, token: Token) -> list[Token]:
        """ "Maxload" is two words."""
        word = token.text
        if token.kind != "word" or word in self._ordinary or self._keys(word, False):
            return [token]
        for cut in range(3, len(word) - 2):
            if {word[:cut], word[cut:]} <= self._known:
                return [token._replace(text=part) for part in (word[:cut], word[cut:])]
        return [token]

    def _node(self, entry: Entry) -> _Node:
        node = self._root
        for part in entry.phrase.split():
            keys = [_key(token, entry.by_sound) for token in scan(part) if token.kind != "hyphen"]
            if keys and part.endswith("*"):
                keys[-1] += "*"
            for key in keys:
                self._known.add(key)
                node = node.following.setdefault(key, _Node())
        return node

    def _add(self, entry: Entry, node: _Node) -> None:
        meaning = Token(entry.kind, entry.value)
        if node is not self._root and meaning not in node.meanings:
            node.meanings.append(meaning)

    def _is_new(self, entry: Entry) -> bool:
        words = [token.text for token in scan(entry.phrase) if token.kind == "word"]
        if entry.kind == "series":
            return len(words) > 1 or not self._known.issuperset(words)
        return any(len(word) > 1 and word not in self._known for word in words)

    def _may_be_guessed(self, key: str) -> bool:
        meanings = self._root.following.get(key, _Node()).meanings
        return not any(meaning.kind in _NEVER_GUESSED for meaning in meanings)

    def _find_keys(self, word: str, in_greek: bool) -> tuple[str, ...]:
        """The keys that a word may stand for, likeliest first."""
        if len(word) > _LONGEST_WORD or (word in self._ordinary and not in_greek):
            return (word,)
        spoken = _SOUND + sound(word)
        shortest = max(3, len(spoken) - _LONGEST_ENDING)
        stems = [f"{spoken[:length]}*" for length in range(len(spoken), shortest - 1, -1)]
        keys = tuple(key for key in (word, spoken, *stems) if key in self._known)
        # "Lightning" is no slip for "lignite".
        if word in self._ordinary or any(k in self._root.following or k == word for k in keys):
            return keys
        # "Pwr" and "dmnd" have lost their vowels.
        clipped = self._agreed(self._skeletons.get(word, [])) if len(word) > 2 else ()
        near = self._nearest(word) or clipped or self._nearest(spoken)
        return keys + (near or self._nearest_stem(spoken))

    def _is_greek(self, word: str) -> bool:
        """In either alphabet."""
        if word in self._ordinary or word in self._known:
            return is_greek(word)
        return any(key.startswith(_SOUND) for key in self._keys(word, False))

    def _nearest(self, key: str) -> tuple[str, ...]:
        length = len(key.lstrip(_SOUND))
        if length < (5 if key.startswith(_SOUND) else 3):
            return ()
        found = process.extract(
            key,
            self._spellings.get(_initial(key), ()),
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
                for stem in self._spellings.get(_initial(spoken), ())
                if stem.endswith("*")
                and 7 < len(stem) <= len(spoken) + 2 <= len(stem) + _LONGEST_ENDING
                and any(
                    OSA.distance(stem[:-1], spoken[: len(stem) - cut]) <= 1 for cut in (0, 1, 2)
                )
            ]
        )

    def _agreed(self, keys: list[str]) -> tuple[str, ...]:
        """A typo as near to "june" as to "july" is not corrected."""
        nodes = [self._root.following[key] for key in keys if key in self._root.following]
        meant = {
            node.meanings[0].kind + str(node.meanings[0].value) for node in nodes if node.meanings
        }
        if all(meaning.startswith("notification") for meaning in meant):
            return tuple(keys)
        return tuple(keys) if len(meant) <= 1 else ()

    def _label(self, tokens: list[Token], in_greek: bool) -> Iterator[Token]:
        keys = [self._keys(t.text, in_greek) if t.kind == "word" else (t.text,) for t in tokens]
        start = 0
        while start < len(tokens):
            end, meanings = self._longest(tokens, keys, start)
            text = " ".join(token.text for token in tokens[start:end])
            if meanings:
                yield from (Token(kind, value, text) for kind, value, _, _ in meanings)
            elif tokens[start].kind == "word":
                yield Token("unknown", None, text)
            else:
                yield tokens[start]
            start = end

    def _longest(
        self, tokens: list[Token], keys: list[tuple[str, ...]], start: int
    ) -> tuple[int, list[Token]]:
        best: tuple[int, list[Token]] = (start + 1, [])
        nodes = [self._root]
        for index in range(start, len(tokens)):
            if tokens[index].kind == "hyphen" and index > start:
                continue
            nodes = [n.following[key] for n in nodes for key in keys[index] if key in n.following]
            if not nodes:
                break
            best = next(((index + 1, node.meanings) for node in nodes if node.meanings), best)
        return best


def _key(token: Token, by_sound: bool) -> str:
    if token.kind == "word" and (by_sound or is_greek(token.text)):
        return _SOUND + sound(token.text)
    return token.text


def _initial(key: str) -> str:
    return key[:2] if key.startswith(_SOUND) else key[:1]


def _skeleton(word: str) -> str:
    return word[0] + re.sub("[aeiou]", "", word[1:])


def _is_slip(typed: str, word: str) -> bool:
    """Short words are one letter from many others, so only a swap or a lost letter counts."""
    return sorted(typed) == sorted(word) or (len(word) > len(typed) and typed[-1] == word[-1])


def _attach_leads(tokens: list[Token]) -> list[Token]:
    attached: list[Token] = []
    lead = ""
    for index, token in enumerate(tokens):
        ends = kind_at(tokens, index + 1) in ("", "comma", "stop", "joint")
        if token.text == "in" and ends:
            # As in "leave line 4 in".
            attached.append(Token("restore", "back", "in"))
        elif token.kind == "lead":
            lead = lead if lead and token.value == "the" else token.value
        elif token.kind == "hyphen":
            lead = "hyphen"
        elif token.text != "." or kind_at(tokens, index - 1) not in ("month", "meridiem"):
            attached.append(token._replace(lead=lead) if lead else token)
            lead = ""
    return attached
