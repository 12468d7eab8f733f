"""A prefix tree of token sequences over Whisper's decoder, so that what sentences share is computed once."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gamemaster.hearing.whisper.decoder import Decoder
from gamemaster.hearing.whisper.graph import Floats
from gamemaster.hearing.whisper.tokens import Prefix, Tokens


@dataclass(frozen=True)
class Memory:
    """One sound, as the decoder attends to it."""

    parts: list[Floats]
    stands_for: Floats  # the logarithm of how many frames each one replaces


class Tree:
    """Decodes against one or more sounds in the same pass: each token takes a row for each."""

    def __init__(self, decoder: Decoder, tokens: Tokens, *sounds: Memory) -> None:
        self.tokens, self._decoder, self._past = tokens, decoder, decoder.no_past
        parts = zip(*(sound.parts for sound in sounds), strict=True)
        self._memory = [np.concatenate(each, axis=1) if len(each) > 1 else each[0] for each in parts]
        owner = np.repeat(np.arange(len(sounds)), [len(sound.stands_for) for sound in sounds])
        weights = np.concatenate([sound.stands_for for sound in sounds])
        self._attention = np.where(owner == np.arange(len(sounds))[:, None], weights, np.float32(-np.inf))
        self._seen: dict[Prefix, list[int]] = {}  # the places in the past of its ancestors and itself
        self._following: dict[Prefix, Floats] = {}

    def following(self, prefix: Prefix) -> Floats:
        """For each sound, the log-probability of every token after an expanded prefix."""
        return self._following[prefix]

    def expand(self, prefixes: Iterable[Prefix]) -> None:
        """Finds what may follow the prefixes and all their ancestors, in one pass."""
        start, lanes = self.tokens.start, len(self._attention)
        size = self._past[0].shape[1] // lanes
        # A row is a token, and what it sees.
        rows = [] if size else [(number, list(range(place + 1))) for place, number in enumerate(start[:-1])]
        new: dict[Prefix, int] = {}
        for prefix in (whole[:end] for whole in prefixes for end in range(len(whole) + 1)):
            if prefix not in self._seen:
                before = self._seen[prefix[:-1]] if prefix else range(len(start) - 1)
                self._seen[prefix], new[prefix] = [*before, size + len(rows)], len(rows)
                rows.append((int(self.tokens.ids[prefix[-1]]) if prefix else start[-1], self._seen[prefix]))
        if not new:
            return
        mask = np.full((len(rows), lanes, size + len(rows), lanes), -np.inf, np.float32)
        for row, (_, seen) in enumerate(rows):
            for lane in range(lanes):
                mask[row, lane, seen, lane] = 0
        following, self._past = self._decoder.step(
            [number for number, _ in rows for _ in range(lanes)],
            [len(seen) - 1 for _, seen in rows for _ in range(lanes)],
            mask.reshape(len(rows) * lanes, -1),
            [np.tile(self._attention, (len(rows), 1)), *self._memory],
            self._past,
        )
        self._following |= {prefix: following[row * lanes : (row + 1) * lanes] for prefix, row in new.items()}
