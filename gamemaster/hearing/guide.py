"""Which Whisper tokens may come next in a sentence of known words."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gamemaster.hearing.spelling import Spelling, folded
from gamemaster.hearing.whisper_tokens import Tokens

_MOST_CACHED = 5000


class Guide:
    """The known words, by the bytes that they begin with."""

    def __init__(self, words: Iterable[str], tokens: Tokens, spelling: Spelling) -> None:
        self._tokens = tokens
        self.words = {folded(word).encode() for word in [*words, *spelling.digits.values()]} - {b""}
        # Short words could be strung together to spell anything, so each word costs a little.
        self.word_cost = 0.5
        self.joining_cost = 0.5 if spelling.agglutinative else 5.0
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
