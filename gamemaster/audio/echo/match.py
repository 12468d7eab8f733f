"""Finds the played sound again in what the microphone heard. This does not depend on the canceller."""

from collections import deque

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gamemaster.audio.samples import RATE, Samples

BLOCK = RATE // 50


def blocks_in(seconds: float) -> int:
    return round(seconds * RATE / BLOCK)


def _waveform_match(heard: Samples, played: Samples, whitening: float) -> NDArray[np.floating]:
    """The correlation, from 0 to 1, at each lag in samples. Whitening keeps one loud harmonic from deciding it."""
    size = 1 << len(played).bit_length()
    # Whitened, a cut edge is a loud click, and would match the edge of any line.
    place = np.arange(len(heard))
    faded = heard * np.minimum(1, np.minimum(place, place[::-1]) / BLOCK)
    spectra = [np.fft.rfft(sound, size) for sound in (faded, played)]
    near, far = (each / (np.abs(each) + np.abs(each).mean() / 20 + 1e-9) ** whitening for each in spectra)
    near[: size // 100] = 0  # hum
    correlation = np.fft.irfft(far * near.conj(), size)[: len(played) - len(heard) + 1]
    summed = np.cumsum(np.append(0, np.fft.irfft(far, size)[: len(played)] ** 2))
    energy = summed[len(heard) :] - summed[: -len(heard)]
    scale = np.sqrt((energy + energy.max() / 10) * (np.fft.irfft(near, size) ** 2).sum())
    return (np.abs(correlation) / (scale + 1e-12))[::-1]


def _harmonics(sound: Samples) -> NDArray[np.floating]:
    """A spectrogram without its envelope: the melody of the voice, which survives a room and a rattling speaker."""
    frames = sliding_window_view(sound, 512)[::160] * np.hanning(512)
    levels = np.sqrt(np.abs(np.fft.rfft(frames))[:, :132])
    return levels[:, 4:-4] - sliding_window_view(levels, 9, axis=1).mean(axis=2)


def _melody_match(heard: Samples, played: Samples) -> float:
    near = _harmonics(heard)
    far = sliding_window_view(_harmonics(played), near.shape)[:, 0]
    energy = np.einsum("lij,lij->l", far, far)
    scale = np.sqrt((energy + energy.max() / 10) * (near**2).sum())
    return float((np.einsum("lij,ij->l", far, near) / (scale + 1e-12)).max())


def likeness(heard: Samples, played: Samples) -> float:
    """How much `heard` is a stretch of the longer `played`. Another voice scores about 1, and an echo 2 or more."""
    return float(_waveform_match(heard, played, 0.6).max()) / 0.15 + _melody_match(heard, played) / 0.35


class EchoDelay:
    """How many blocks late the narrator comes back: a few on a laptop, two seconds from a wireless speaker."""

    LONGEST = blocks_in(2.2)
    _WHEN_UNHEARD = blocks_in(0.35)
    _WINDOW = blocks_in(0.8)
    _SPAN = LONGEST + _WINDOW
    _KEPT = blocks_in(13)
    _EVERY = blocks_in(0.4)
    _CLEAR_PEAK = 0.13
    _LATE_PEAK = 0.18
    _SURPRISING_PEAK = 0.3
    _MISSES_TO_FORGET = 12

    def __init__(self) -> None:
        self._near: deque[Samples] = deque([np.zeros(BLOCK, np.float32)] * self._KEPT, self._KEPT)
        self._far = self._near.copy()
        self._found: deque[int] = deque(maxlen=3)
        self._watched = self._misses = 0
        self._since_narration = self._SPAN

    @property
    def blocks(self) -> int:
        """The worst is assumed until the echo has come, or has had the time to."""
        if self._found:
            return max(self._found)
        return self.LONGEST if self._watched < self.LONGEST + self._EVERY else self._WHEN_UNHEARD

    @property
    def found(self) -> bool:
        return bool(self._found)

    def heard(self, blocks: int) -> Samples:
        return np.concatenate(list(self._near)[-blocks:])

    def played(self, blocks: int) -> Samples:
        return np.concatenate(list(self._far)[-blocks:])

    def add(self, near: Samples, far: Samples, narration: bool) -> bool:
        """Returns True when the echo has appeared, moved or gone."""
        self._near.append(near)
        self._far.append(far)
        self._since_narration = 0 if narration else self._since_narration + 1
        if self._since_narration < self._SPAN:
            self._watched += 1
            if self._watched % self._EVERY == 0:
                return self._measure()
        return False

    def came_later(self, heard: int, silent: int) -> bool:
        """Whether the last `heard` blocks are a late echo of a narrator who has been `silent` for so many."""
        match = _waveform_match(self.heard(heard), self.played(self._SPAN), 1.0)
        earliest = max(self.blocks + blocks_in(0.1), silent - heard)
        late = match[earliest * BLOCK :]
        if not len(late) or late.max() < self._LATE_PEAK:
            return False
        self._found.append(earliest + int(late.argmax()) // BLOCK + 1)
        self._misses = 0
        return True

    def _measure(self) -> bool:
        match = _waveform_match(self.heard(self._WINDOW), self.played(self._SPAN), 1.0)
        # A sentence said twice matches twice, and the echo is the nearer.
        lag = int(np.argmax(match > match.max() * 0.7)) // BLOCK + 1
        # A person who repeats the narrator's words matches a little too, so a far longer delay needs a strong peak.
        surprising = lag > self.blocks + self._WHEN_UNHEARD
        if match.max() < (self._SURPRISING_PEAK if surprising else self._CLEAR_PEAK):
            return self._missed()
        moved = not self._found or abs(lag - self._found[-1]) > 2
        self._found.append(lag)
        self._misses = 0
        return moved

    def _missed(self) -> bool:
        """An echo that stays away has gone: headphones were plugged in, or it was never one."""
        self._misses += self._since_narration == 0
        if not self._found or self._misses < self._MISSES_TO_FORGET:
            return False
        self._found.clear()
        return True
