"""One Whisper model: an utterance is encoded once, and any number of sentences are tried against it."""

import os
from pathlib import Path

from gamemaster.audio.samples import Samples
from gamemaster.heap import release_freed_memory
from gamemaster.hearing.whisper.decoder import Decoder
from gamemaster.hearing.whisper.encoder import FRAME, HISS, Encoded, Encoder
from gamemaster.hearing.whisper.tokens import Tokens
from gamemaster.hearing.whisper.tree import Memory, Tree
from gamemaster.hearing.whisper.weights import Weights

THREADS = min(4, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
# A voice that leaves it this still has no echo to make up for. At full strength the adapter would blur rare words.
_STILL, USUAL_STRENGTH = 0.001, 0.5


def is_close(samples: Samples) -> bool:
    return bool(samples[-FRAME:].std() < _STILL)


class Whisper:
    def __init__(self, folder: Path, lang: str, script: str) -> None:
        self.tokens = Tokens(folder / "tokenizer.json", lang, script)
        weights = Weights(folder / "model.bin")
        self.fingerprint = weights.fingerprint
        release_freed_memory()
        self._decoder = Decoder(weights, self.tokens.ids, THREADS)
        release_freed_memory()
        self._encoder = Encoder(weights, THREADS)
        release_freed_memory()
        self.hiss = self.remember(self._encoder.encode(HISS, strength=0))

    def encode(self, samples: Samples, strength_if_close: float = USUAL_STRENGTH) -> Encoded:
        """`samples` are levelled. The strength is the adapter's."""
        return self._encoder.encode(samples, strength_if_close if is_close(samples) else 1.0)

    def remember(self, encoded: Encoded) -> Memory:
        return Memory(self._decoder.remember(encoded.frames), encoded.stands_for)

    def tree(self, *sounds: Memory) -> Tree:
        return Tree(self._decoder, self.tokens, *sounds)
