"""Cuts one spoken sentence at a time out of a source."""

from collections import deque
from collections.abc import Callable

import numpy as np

from gamemaster.audio.samples import FRAME_SECONDS, Samples, Source
from gamemaster.hearing.segmentation import Segmenter, frames

PATIENCE_SECONDS = 12.0
# The sound around the sentence is kept too: it shows how noisy the room is.
_LEAD_SECONDS = 0.8
_PAUSE_SECONDS = 1.0
_LONGEST_SECONDS = 10.0
_SHORTEST_VOICE_SECONDS = 0.15


class Takes:
    def __init__(self, source: Source, prompting: Callable[[], bool]) -> None:
        self._frames = frames(source.blocks())
        self._segmenter = Segmenter()
        self._prompting = prompting

    def next(self) -> Samples | None:
        """None when nobody speaks for a while, or the source has ended."""
        segmenter = self._segmenter
        lead: deque[Samples] = deque(maxlen=round(_LEAD_SECONDS / FRAME_SECONDS))
        take: list[Samples] = []
        waited = 0.0
        for frame in self._frames:
            segmenter.add(frame)
            utterance = segmenter.utterance
            if utterance is None:
                lead.append(frame)
                waited = 0.0 if self._prompting() else waited + FRAME_SECONDS
                if waited > PATIENCE_SECONDS:
                    return None
                continue
            take.append(frame)
            if utterance.pause >= _PAUSE_SECONDS or len(take) * FRAME_SECONDS >= _LONGEST_SECONDS:
                segmenter.close()
                if utterance.voiced >= _SHORTEST_VOICE_SECONDS:
                    return np.concatenate([*lead, *take])
                waited += len(take) * FRAME_SECONDS
                lead.extend(take)
                take = []
        return None
