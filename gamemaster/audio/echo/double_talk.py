"""Double-talk detection: watches the cancelled sound for a voice."""

from collections import deque
from typing import Protocol

import numpy as np

from gamemaster.audio.echo.match import blocks_in
from gamemaster.audio.samples import FRAME, Samples

_SURE = 0.5
# The canceller chops a voice that talks over the narrator, so with a rise in level a hint of one is enough.
_HINT = 0.2
_RISE = 2.2
_RECENT = blocks_in(0.1)
_LOUD_OF_RECENT = 3
# The newest levels may be the person's own, and are left out of what is usual.
_TOO_NEW = blocks_in(0.5)


class VoiceActivity(Protocol):
    def chance(self, frame: Samples) -> float: ...

    def forget(self) -> None: ...


class DoubleTalkDetector:
    def __init__(self, detector: VoiceActivity) -> None:
        self.voiced = 0  # blocks in a row
        self._detector = detector
        self._chance = 0.0
        self._unframed: Samples = np.zeros(0, np.float32)
        self._usual: deque[float] = deque(maxlen=blocks_in(5))
        self._recent: deque[float] = deque(maxlen=_RECENT)

    def add(self, block: Samples, usual: bool) -> None:
        """`usual`: nobody is thought to be speaking, so this is what the narrator and the room leave."""
        self._unframed = np.concatenate([self._unframed, block])
        if len(self._unframed) >= FRAME:
            self._chance = self._detector.chance(self._unframed[:FRAME])
            self._unframed = self._unframed[FRAME:]
        self.voiced = self.voiced + 1 if self._chance >= _SURE else 0
        self._recent.append(float(block.std()))
        if usual:
            self._usual.append(self._recent[-1])

    def stands_out(self) -> bool:
        """Something like a voice, well above the leftovers of the echo, a television or a rattling of bricks."""
        if self._chance < _HINT or len(self._usual) <= _TOO_NEW:
            return False
        floor = _RISE * float(np.percentile(list(self._usual)[:-_TOO_NEW], 95))
        return sum(level > floor for level in self._recent) >= _LOUD_OF_RECENT

    def disown(self) -> None:
        """The newest levels were a person's after all."""
        for _ in range(min(_TOO_NEW, len(self._usual))):
            self._usual.pop()

    def forget(self) -> None:
        self.voiced, self._chance = 0, 0.0
        self._recent.clear()
        self._detector.forget()
