"""Automatic gain: brings speech to the loudness that recognisers like."""

import numpy as np

from gamemaster.audio.samples import FRAME, Samples

_LOUDNESS = 0.06
_MOST_GAIN = 300.0


def gain(samples: Samples) -> float:
    """Judged by the louder frames but not the loudest, so that neither pauses nor a dropped die decide it."""
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
    loudness = float(np.percentile(frames.std(axis=1), 85)) if len(frames) else 0.0
    return _LOUDNESS / max(loudness, _LOUDNESS / _MOST_GAIN)


def levelled(samples: Samples, factor: float | None = None) -> Samples:
    return np.clip(samples * np.float32(factor or gain(samples)), -1, 1)
