"""Makes every voice and effect start at once and sound equally loud."""

import io

import numpy as np
import soundfile
import soxr

from gamemaster.audio.samples import Samples

SPEECH_RATE = 24_000
# Leaves room for "louder".
LOUDNESS = 0.11
_FRAME = SPEECH_RATE // 100


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * SPEECH_RATE), np.float32)


def decode(sound_file: bytes) -> Samples:
    """Goes by the content, since macOS writes AIFF whatever the file's name."""
    samples, rate = soundfile.read(io.BytesIO(sound_file), dtype="float32", always_2d=True)
    return soxr.resample(samples.mean(axis=1), rate, SPEECH_RATE)


def _frame_levels(samples: Samples) -> Samples:
    frames = np.pad(samples, (0, _FRAME - len(samples) % _FRAME)).reshape(-1, _FRAME)
    return np.sqrt((frames**2).mean(axis=1))


def loudness(samples: Samples) -> float:
    """The RMS level, pauses left out."""
    levels = _frame_levels(samples)
    return float(np.sqrt((levels[levels >= levels.max() / 10] ** 2).mean()))


def trimmed(samples: Samples) -> Samples:
    """Without the silence at either end, but with a margin for a soft consonant."""
    levels = _frame_levels(samples)
    audible = np.flatnonzero(levels > max(levels.max() / 100, 1e-4))
    if not len(audible):
        return samples[:0]
    return samples[max(audible[0] - 1, 0) * _FRAME : (audible[-1] + 3) * _FRAME]


def levelled(samples: Samples, target: float = LOUDNESS) -> Samples:
    return samples * np.float32(target / max(loudness(samples), 1e-6))


def mixed(first: Samples, second: Samples) -> Samples:
    both = np.zeros(max(len(first), len(second)), np.float32)
    both[: len(first)] += first
    both[: len(second)] += second
    return both


def limited(samples: Samples) -> Samples:
    """Rounds off the peaks that would otherwise crackle."""
    knee, room = 0.7, 0.28
    over = np.maximum(np.abs(samples) - knee, 0)
    return (samples - np.sign(samples) * (over - room * np.tanh(over / room))).astype(np.float32)
