"""Recovers the first syllables of a person who talks over the narrator.

WebRTC's canceller mutes whatever it is unsure of, and that is just the start of the interruption. Afterwards there
is time to do better: fit the echo to the seconds before it, by least squares in each frequency band, and subtract.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gamemaster.audio.samples import RATE, Samples

_FRAME, _HOP = 1024, 256
_WINDOW = np.sqrt(np.hanning(_FRAME + 1)[:-1] / 2).astype(np.float32)
# Frames of played sound that explain a frame of echo, and how many of them lie after the direct sound.
_TAPS, _EARLY_TAPS = 16, 3
_LEAST_TRAINING = RATE * 3 // 2
# What is left of the narrator must stay this far below the person, as a ratio of amplitudes.
_MARGIN = 4.0


def _spectra(sound: Samples) -> NDArray[np.complexfloating]:
    frames = sliding_window_view(np.pad(sound, _FRAME), _FRAME)[::_HOP]
    return np.fft.rfft(frames * _WINDOW).T


def _sound(spectra: NDArray[np.complexfloating], length: int) -> Samples:
    sound = np.zeros(length + 2 * _FRAME, np.float32)
    for number, frame in enumerate(np.fft.irfft(spectra.T) * _WINDOW):
        sound[number * _HOP : number * _HOP + _FRAME] += frame
    return sound[_FRAME : _FRAME + length]


def without_echo(near: Samples, far: Samples, start: int, end: int) -> Samples | None:
    """`near[start:end]` less its echo of `far`, which is in step with it. None when too much would be left."""
    tested = start - RATE * 4 // 10
    if tested < _LEAST_TRAINING or end <= start:
        return None
    heard = _spectra(near)
    played = sliding_window_view(np.pad(_spectra(far), ((0, 0), (_TAPS - _EARLY_TAPS - 1, _EARLY_TAPS))), _TAPS, axis=1)
    known = np.ascontiguousarray(played[:, : tested // _HOP])
    adjoint = known.conj().transpose(0, 2, 1)
    gram = adjoint @ known
    gram += np.eye(_TAPS) * (np.trace(gram, axis1=1, axis2=2)[:, None, None] * 1e-5 + 1e-7)
    weights = np.linalg.solve(gram, adjoint @ heard[:, : tested // _HOP, None])
    rest = _sound(heard - np.einsum("bft,bt->bf", played, weights[..., 0]), len(near))
    # Judged on a stretch that the fit has not seen, since the room may just have changed.
    left = max(rest[tested:start].std(), rest[:tested].std())
    return rest[start:end] if left * _MARGIN < rest[start:end].std() else None
