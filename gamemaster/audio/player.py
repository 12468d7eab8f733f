"""Plays queued sound through one stream that stays open, so that the first word comes at once."""

import contextlib
import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import soxr

from gamemaster.audio.kept_stream import KeptStream
from gamemaster.audio.output import Output
from gamemaster.audio.played import KEPT_BLOCKS, Played, PlayedBlocks
from gamemaster.audio.samples import Samples
from gamemaster.audio.sound import SPEECH_RATE
from gamemaster.messages import Notify

# After a hold, going back a little keeps the cut word whole.
_REWIND_SECONDS = 0.5


@dataclass
class _Clip:
    samples: Samples
    rate: int
    on_start: Callable[[], None] | None = None
    position: int = 0

    def convert(self, rate: int) -> "_Clip":
        if rate != self.rate:
            self.samples = soxr.resample(self.samples, self.rate, rate)
            self.position = self.position * rate // self.rate
            self.rate = rate
        return self

    def take(self, count: int) -> Samples:
        part = self.samples[self.position : self.position + count]
        self.position += len(part)
        return part


class Player(Output):
    """While there is no loudspeaker, lines start at once and make no sound."""

    def __init__(self, notify: Notify) -> None:
        self.played: PlayedBlocks = deque(maxlen=KEPT_BLOCKS)
        self._clips: deque[_Clip] = deque()
        self._cue: _Clip | None = None
        self._held_until = 0.0
        self._sounding_until = 0.0
        self._lock = threading.Lock()
        self._starts: queue.Queue[Callable[[], None] | None] = queue.Queue()
        self._stream = KeptStream("speaker", self._fill, notify, idle=lambda: not self.busy, on_lost=self._skip)
        self._stream.open_behind()
        threading.Thread(target=self._announce_starts, name="line starts", daemon=True).start()

    @property
    def busy(self) -> bool:
        return bool(self._clips or self._starts.unfinished_tasks) or time.monotonic() < self._sounding_until

    @property
    def works(self) -> bool:
        return not self._stream.lost

    def play(self, samples: Samples, on_start: Callable[[], None]) -> None:
        clip = _Clip(samples, SPEECH_RATE, on_start).convert(self._stream.rate)
        with self._lock:
            self._clips.append(clip)
        if self._stream.lost:
            self._skip()

    def overlay(self, samples: Samples) -> None:
        if not self._stream.lost:
            self._cue = _Clip(samples, SPEECH_RATE).convert(self._stream.rate)

    def hold(self, seconds: float) -> None:
        """Falls silent, and goes on by itself after so long; 0 ends a hold."""
        with self._lock:
            if self._clips and seconds and time.monotonic() >= self._held_until:
                clip = self._clips[0]
                clip.position = max(0, clip.position - round(_REWIND_SECONDS * clip.rate))
            self._held_until = time.monotonic() + seconds

    def stop(self) -> None:
        with self._lock:
            self._clips.clear()
            self._held_until = 0.0

    def close(self) -> None:
        self.stop()
        self._stream.close()
        self._starts.put(None)

    def _fill(self, channels: Any) -> None:
        """Runs on PortAudio's thread, and must not wait."""
        rate, now = self._stream.rate, time.monotonic()
        block = np.zeros(len(channels), np.float32)
        filled = 0
        with self._lock:
            while self._clips and filled < len(block) and now >= self._held_until:
                clip = self._clips[0].convert(rate)
                self._start(clip)
                part = clip.take(len(block) - filled)
                block[filled : filled + len(part)] = part
                filled += len(part)
                if part.any():
                    self._sounding_until = now + self._stream.latency + len(block) / rate
                if clip.position >= len(clip.samples):
                    self._clips.popleft()
        narration = bool(block.any())
        if self._cue:
            part = self._cue.convert(rate).take(len(block))
            block[: len(part)] += part
        channels[:] = np.clip(block, -1, 1)[:, None]
        self.played.append(Played(block, rate, narration, self._stream.openings))

    def _start(self, clip: _Clip) -> None:
        if clip.on_start:
            self._starts.put(clip.on_start)
            clip.on_start = None

    def _skip(self) -> None:
        with self._lock:
            for clip in self._clips:
                self._start(clip)
            self._clips.clear()

    def _announce_starts(self) -> None:
        while on_start := self._starts.get():
            with contextlib.suppress(OSError):  # a screen whose pipe has closed must not stop the voice
                on_start()
            self._starts.task_done()
