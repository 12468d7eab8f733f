"""How loud the voice and the room are in a recording."""

import math
from dataclasses import dataclass

import numpy as np

from gamemaster.audio.samples import Samples
from gamemaster.hearing.segmentation import BEGINS, frames
from gamemaster.hearing.vad import VoiceActivityDetector

# The detector is late for a voice, and the room rings after it.
_MARGIN_FRAMES = 6
_SILENCE_DB = -90.0


@dataclass(frozen=True)
class Levels:
    """Decibels below full scale."""

    voice: float
    room: float
    clipped: float  # the share of the voice's samples that are at full scale


def _decibels(sound: Samples) -> float:
    power = float(np.mean(np.square(sound))) if sound.size else 0.0
    return max(_SILENCE_DB, 10 * math.log10(power + 1e-20))


def measure(samples: Samples) -> Levels:
    pieces = np.array(list(frames([samples])))
    detector = VoiceActivityDetector()
    voiced = np.array([detector.chance(piece) >= BEGINS for piece in pieces])
    near_voice = np.convolve(voiced, np.ones(2 * _MARGIN_FRAMES + 1))[_MARGIN_FRAMES:-_MARGIN_FRAMES] > 0
    # Where no voice stands out, the whole clip is both voice and room.
    voice = pieces[voiced] if voiced.any() else pieces
    # Frames of exact zeros are where the microphone was shut for the prompt.
    room = pieces[~near_voice & pieces.any(axis=1)]
    return Levels(_decibels(voice), _decibels(room), float(np.mean(np.abs(voice) > 0.98)))
