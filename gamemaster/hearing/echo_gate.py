"""Keeps the narrator's voice from the recogniser."""

import numpy as np

from gamemaster.hearing.heard import RATE, Samples

BLOCK = RATE // 50


class EchoGate:
    def __init__(self) -> None:
        self._closed_for = 0

    def process(self, near: Samples, far: Samples, narration: bool) -> list[Samples]:
        self._closed_for = 25 if narration else max(0, self._closed_for - 1)
        return [np.zeros_like(near) if self._closed_for else near]
