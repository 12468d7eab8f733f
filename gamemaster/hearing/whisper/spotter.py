"""A keyword spotter for the faces of a die: a linear classifier on Whisper's encoder, fitted by `tools.fit_spotter`.

Whisper's decoder has hardly met a lone Korean syllable, and writes 셋 as 네. Its encoder still tells them apart.
"""

from functools import cache
from pathlib import Path

import numpy as np

from gamemaster.audio.samples import Samples
from gamemaster.folders import GRAMMARS
from gamemaster.hearing.whisper.encoder import FRAME, Encoded
from gamemaster.hearing.whisper.graph import Floats

_THIRDS = np.array([[1 / 6], [3 / 6], [5 / 6]])
# Its table knows single words only.
LONGEST_SECONDS = 1.8


def table_path(lang: str, fingerprint: str) -> Path:
    """A table fits one model."""
    return GRAMMARS / lang / f"faces-{fingerprint}.npy"


@cache
def table_of(lang: str, fingerprint: str) -> Floats | None:
    path = table_path(lang, fingerprint)
    return np.load(path).astype(np.float32) if path.exists() else None


def embedding(samples: Samples, encoded: Encoded) -> Floats:
    """The mean frame of the word's start, middle and end, which are told by where its loudness lies."""
    loudness = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME).std(axis=1) + 1e-6
    progress = (np.cumsum(loudness) - loudness / 2) / loudness.sum()
    shares = loudness * np.exp(-18 * (progress - _THIRDS) ** 2)
    return np.append(shares / shares.sum(axis=1, keepdims=True) @ encoded.frames[: len(loudness)], 1).astype(np.float32)


def spotted(word: Floats, table: Floats) -> tuple[float, ...]:
    """The log-probability of no number, and then of each face. The table has a column for each."""
    merits = word @ table
    return tuple((merits - np.logaddexp.reduce(merits)).tolist())
