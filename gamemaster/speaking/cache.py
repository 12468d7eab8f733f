"""Sentences already synthesised."""

import threading
from collections import OrderedDict
from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from gamemaster.audio.samples import Samples

# About three minutes of speech, or 300 sentences.
_BYTES = 8_000_000


class SpeechCache:
    """Forgets the longest unused first. Safe to use from several threads."""

    def __init__(self, limit: int = _BYTES) -> None:
        self._free = limit
        self._sounds: OrderedDict[Hashable, NDArray[np.float16]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Samples | None:
        with self._lock:
            if key not in self._sounds:
                return None
            self._sounds.move_to_end(key)
            return self._sounds[key].astype(np.float32)

    def put(self, key: Hashable, samples: Samples) -> None:
        with self._lock:
            if key in self._sounds:
                return
            self._sounds[key] = samples.astype(np.float16)
            self._free -= self._sounds[key].nbytes
            while self._free < 0:
                self._free += self._sounds.popitem(last=False)[1].nbytes
