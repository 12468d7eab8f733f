"""One Whisper model: an utterance is encoded once, and any number of sentences are tried against it."""

import os
from pathlib import Path

import numpy as np

from gamemaster.audio.samples import Samples
from gamemaster.hearing.whisper.decoder import Decoder
from gamemaster.hearing.whisper.encoder import HISS, Encoder
from gamemaster.hearing.whisper.memory import release_freed_memory
from gamemaster.hearing.whisper.tokens import Tokens
from gamemaster.hearing.whisper.tree import Tree
from gamemaster.hearing.whisper.weights import Weights

THREADS = min(4, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


class Whisper:
    def __init__(self, folder: Path, lang: str, script: str) -> None:
        self.tokens = Tokens(folder / "tokenizer.json", lang, script)
        weights = Weights(folder / "model.bin")
        release_freed_memory()
        self._decoder = Decoder(weights, self.tokens.ids, THREADS)
        release_freed_memory()
        self._encoder = Encoder(weights, THREADS)
        release_freed_memory()
        self._hiss = self._encoder.encode(HISS)
        self._kept = self._decoder.remember(np.concatenate([self._hiss.frames, self._encoder.silence]))

    def listen(self, samples: Samples) -> Tree:
        speech = self._encoder.encode(samples)
        pairs = zip(self._decoder.remember(speech.frames), self._kept, strict=True)
        memory = [np.concatenate(pair, axis=1) for pair in pairs]
        # The memory holds the speech, the hiss, and the silence that follows either.
        attention = np.full((2, memory[0].shape[1]), -np.inf, np.float32)
        for row, start, sound in zip(attention, (0, len(speech.frames)), (speech, self._hiss), strict=True):
            own, after = np.split(sound.stands_for, [len(sound.frames)])
            row[start : start + len(own)], row[len(row) - len(after) :] = own, after
        return Tree(self._decoder, self.tokens, memory, attention)
