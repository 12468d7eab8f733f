"""The form in which sound passes between the parts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
FRAME = 512  # the samples that voice activity and loudness are judged by
FRAME_SECONDS = FRAME / RATE
Samples = NDArray[np.float32]


class Source(Protocol):
    """A microphone or a recording: short blocks of mono sound at RATE, from -1 to 1."""

    def blocks(self) -> Iterator[Samples]: ...


@dataclass(frozen=True)
class Clip:
    """Sound in memory, as a source."""

    samples: Samples

    def blocks(self) -> Iterator[Samples]:
        yield self.samples
