"""Language-model look-ahead: which tokens may come next in a sentence of known words, and how likely each is."""

import re
from bisect import bisect_left
from collections import ChainMap, defaultdict
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from gamemaster.hearing.lm.bigrams import BigramModel
from gamemaster.hearing.lm.lexicon import pronunciations
from gamemaster.hearing.spelling import Spelling
from gamemaster.hearing.whisper.graph import Floats
from gamemaster.hearing.whisper.tokens import Tokens

_MOST_CACHED = 1000
_Moves = tuple[NDArray[np.intp], Floats]


class _Words:
    """Words in the order of their bytes. Each begins with a space, and a few may be attached without one."""

    def __init__(self, words: Iterable[str], spelling: Spelling) -> None:
        may_attach = re.compile(spelling.attached).fullmatch
        self.by_bytes: dict[bytes, str] = {}
        for word in sorted(filter(None, words)):
            bare = [written.encode() for written in (word, spelling.digits.get(word)) if written]
            self.by_bytes |= dict.fromkeys([b" " + each for each in bare] + bare[:1] * bool(may_attach(word)), word)
        self._sorted = sorted(self.by_bytes)

    def starting(self, begun: bytes, share: Callable[[str], float]) -> list[tuple[bytes, float]]:
        first, last = (bisect_left(self._sorted, spelt) for spelt in (begun, begun + b"\xff"))
        return [(spelt, share(self.by_bytes[spelt])) for spelt in self._sorted[first:last]]


@cache
def _lexicon(spelling: Spelling) -> _Words:
    return _Words(pronunciations(spelling), spelling)


def _shares(tokens: Tokens, begun: bytes, words: Iterable[tuple[bytes, float]]) -> dict[int, float]:
    by_sound = tokens.by_sound
    pieces: dict[bytes, float] = defaultdict(float)
    for spelt, share in words:
        for end in range(len(begun) + 1, len(spelt) + 1):
            if (piece := spelt[len(begun) : end]) not in by_sound:
                break
            pieces[piece] += share
    return {token: share for piece, share in pieces.items() for token in by_sound[piece]}


def _moves_alone(odds: BigramModel, tokens: Tokens, known: Iterable[_Words], begun: bytes) -> _Moves:
    shares = _shares(tokens, begun, (each for words in known for each in words.starting(begun, odds.alone)))
    in_order = sorted(shares)
    return np.array(in_order, np.intp), np.array([shares[token] for token in in_order], np.float32)


class Lookahead:
    """Its caches must not refer to it, or megabytes would wait for the collector each time that one is dropped."""

    def __init__(self, odds: BigramModel, tokens: Tokens, spelling: Spelling) -> None:
        self.odds, self.spelling = odds, spelling
        known = _lexicon(spelling), _Words(odds.own_words, spelling)
        self.words = ChainMap(*(words.by_bytes for words in known))
        after = lru_cache(_MOST_CACHED)(lambda before: _Words(odds.after(before)[1], spelling))
        alone = lru_cache(_MOST_CACHED)(partial(_moves_alone, odds, tokens, known))

        @lru_cache(_MOST_CACHED)
        def moves(before: str, begun: bytes) -> _Moves:
            """The tokens that keep `begun` the start of a word, each with the log-probability of all such words."""
            possible, shares = alone(begun)
            left, followers = odds.after(before)
            added = _shares(tokens, begun, after(before).starting(begun, followers.__getitem__))
            shares = left * shares
            shares[np.searchsorted(possible, list(added))] += np.array(list(added.values()), np.float32)
            return possible, np.log(shares)

        self.moves = moves
