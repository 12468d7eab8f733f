"""Which Whisper tokens may come next in a sentence of known words."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gamemaster.hearing.spelling import Spelling, folded
from gamemaster.hearing.whisper_tokens import Tokens

EDGE = ""  # stands for the word before the first, and the one after the last
_MOST_CACHED = 5000


class Lexicon:
    """Some words, by the bytes that they begin with."""

    def __init__(self, words: Iterable[str], tokens: Tokens, spelling: Spelling) -> None:
        self._tokens = tokens
        self.words: dict[bytes, str] = {}
        for word in sorted(words):
            self.words.setdefault(folded(word).encode(), word)
            if word in spelling.digits:
                self.words[spelling.digits[word].encode()] = word
        self.words.pop(b"", None)
        self._next: dict[bytes, set[int]] = defaultdict(set)
        for spelt in self.words:
            for length, byte in enumerate(spelt):
                self._next[spelt[:length]].add(byte)
        self._moves: dict[bytes, NDArray[np.intp]] = {}

    def moves(self, begun: bytes) -> NDArray[np.intp]:
        """The tokens that keep `begun` the start of a word."""
        if begun not in self._moves:
            if len(self._moves) > _MOST_CACHED:
                self._moves.clear()
            found: list[int] = []
            pieces = [b""]
            while pieces:
                piece = pieces.pop()
                for byte in self._next.get(begun + piece, ()):
                    if (longer := piece + bytes([byte])) in self._tokens.by_sound:
                        found += self._tokens.by_sound[longer]
                        pieces.append(longer)
            self._moves[begun] = np.array(sorted(found), np.intp)
        return self._moves[begun]


@dataclass(frozen=True)
class Guide:
    """The words that may follow each word, and those that may end a sentence."""

    after: dict[str, Lexicon]
    last: frozenset[str]
    word_cost: float = 0.0
    # Of a word that follows without a space. None where spacing is ignored, and the words are written as listed.
    joining_cost: float | None = None


def word_pairs(phrases: Iterable[str]) -> dict[str, set[str]]:
    pairs = defaultdict(set)
    for phrase in phrases:
        for word, following in pairwise([EDGE, *phrase.split(), EDGE]):
            pairs[word].add(following)
    return pairs


def phrase_guide(phrases: Iterable[str], tokens: Tokens, spelling: Spelling) -> Guide:
    """A word may follow another if it does so in some phrase."""
    pairs = {word: frozenset(following) for word, following in word_pairs(phrases).items()}
    lexicons = {words: Lexicon(words, tokens, spelling) for words in set(pairs.values())}
    last = frozenset(word for word, following in pairs.items() if EDGE in following)
    return Guide({word: lexicons[following] for word, following in pairs.items()}, last)


def word_guide(words: frozenset[str], tokens: Tokens, spelling: Spelling) -> Guide:
    """Any word may follow any other, at a cost, or short words would be strung together to spell anything."""
    words = frozenset(part for word in words for part in word.split())
    after = dict.fromkeys([EDGE, *words], Lexicon(words, tokens, spelling))
    return Guide(after, words, word_cost=0.5, joining_cost=0.5 if spelling.agglutinative else 5.0)
