"""Pairs each stretch of the microphone's sound with what the loudspeaker was given at the time."""

from collections import deque

import numpy as np
import soxr

from gamemaster.audio.played import Played
from gamemaster.audio.samples import RATE, Samples


class Resampler:
    """Brings a device's blocks to RATE, with no seam between them."""

    def __init__(self, rate: int) -> None:
        # The better qualities hold back tens of milliseconds, in uneven bursts, for nothing that speech needs.
        self._stream = soxr.ResampleStream(rate, RATE, 1, dtype="float32", quality="LQ")

    def __call__(self, samples: Samples) -> Samples:
        return self._stream.resample_chunk(samples)


class Reference:
    """The canceller needs the played sound to lead its echo by a steady time, but the two devices call back
    unevenly and their clocks drift. So this is a queue that is read at the microphone's pace: it grows by
    itself to cover the unevenness, and is cut only when it has stayed too long for seconds.
    """

    _SURPLUS = RATE * 6 // 100
    _WATCHED_READS = 100

    def __init__(self) -> None:
        self.stream = 0
        self._resample: Resampler | None = None
        self._queued = np.zeros((2, 0), np.float32)  # the sound, and 1 where it is narration
        self._lengths: deque[int] = deque(maxlen=self._WATCHED_READS)

    def add(self, block: Played) -> None:
        if self._resample is None or block.stream != self.stream:
            self.stream, self._resample = block.stream, Resampler(block.rate)
        samples = self._resample(block.samples)
        marked = np.stack([samples, np.full_like(samples, block.narration)])
        self._queued = np.concatenate([self._queued, marked], axis=1)

    def take(self, count: int) -> tuple[Samples, bool]:
        """The sound, and whether any narration is in it or right behind it."""
        # Looking at the whole queue closes the microphone in time even while the queue is too long.
        narration = bool(self._queued[1].any())
        taken, self._queued = self._queued[0, :count], self._queued[:, count:]
        self._lengths.append(self._queued.shape[1])
        if len(self._lengths) == self._WATCHED_READS and (spare := min(self._lengths)) > self._SURPLUS:
            self._queued = self._queued[:, spare:]
            self._lengths.clear()
        return taken if len(taken) == count else np.pad(taken, (0, count - len(taken))), narration
