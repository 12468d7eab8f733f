"""Toy-like sound effects and cues, made from sine waves and noise."""

from collections.abc import Callable
from functools import cache
from typing import Literal

import numpy as np

from gamemaster.audio.samples import Samples
from gamemaster.audio.sound import LOUDNESS, SPEECH_RATE, levelled, mixed, silence
from gamemaster.narration.line import Effect

Cue = Literal["accepted", "thinking"]

# Effects sound under the first words of a line, which say who shot whom and must stay clear.
_LOUDNESS = LOUDNESS * 0.5


def _tone(seconds: float, pitch: float, end_pitch: float | None = None, overtones: int = 1) -> Samples:
    """A note that swells for 8 ms, so that it does not startle, and dies away."""
    time = np.arange(round(seconds * SPEECH_RATE)) / SPEECH_RATE
    phase = 2 * np.pi * np.cumsum(np.geomspace(pitch, end_pitch or pitch, len(time))) / SPEECH_RATE
    wave = sum(np.sin(n * phase) / n**1.5 for n in range(1, overtones + 1))
    return (wave * np.minimum(time / 0.008, 1) * (1 - time / seconds) ** 2).astype(np.float32)


def _together(*notes: tuple[float, Samples]) -> Samples:
    """Each note comes with its start in seconds."""
    whole = silence(0)
    for start, note in notes:
        whole = mixed(whole, np.concatenate([silence(start), note]))
    return whole


def _dice() -> Samples:
    noise = np.random.default_rng(6)
    bounces = []
    for number, start in enumerate((0, 0.11, 0.2, 0.27, 0.32, 0.36)):
        knock = _tone(0.035, noise.uniform(1100, 1900))
        bounces.append((start, knock * noise.uniform(0.2, 1, len(knock)).astype(np.float32) * 0.85**number))
    return _together(*bounces)


def _fanfare() -> Samples:
    rise = [(0.12 * step, _tone(0.2, pitch, overtones=4)) for step, pitch in enumerate((392, 523, 659))]
    return _together(*rise, *[(0.36, _tone(0.6, pitch, overtones=4) * 0.5) for pitch in (523, 659, 784)])


_RECIPES: dict[Effect | Cue, Callable[[], Samples]] = {
    "dice": _dice,
    "shot": lambda: _tone(0.22, 1500, 250, overtones=2),
    "ricochet": lambda: _together((0, _tone(0.06, 2400)), (0.05, _tone(0.35, 1300, 3000))),
    "shield": lambda: _together(
        *[(0, _tone(0.5 / n, 520 * ratio) * (1 / n)) for n, ratio in enumerate((1, 2.76, 5.4), 1)]
    ),
    "fanfare": _fanfare,
    "accepted": lambda: _tone(0.07, 1320, 1760),
    "thinking": lambda: _together((0, _tone(0.09, 660)), (0.12, _tone(0.09, 660))),
}


@cache
def effect(name: Effect | Cue) -> Samples:
    return levelled(_RECIPES[name](), _LOUDNESS)
