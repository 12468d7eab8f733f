"""What the stages of hearing pass to each other."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from gamemaster.rules.commands import Command

RATE = 16_000
Samples = NDArray[np.float32]


class Source(Protocol):
    """A microphone or a recording: short blocks of mono sound at RATE, from -1 to 1."""

    def blocks(self) -> Iterator[Samples]: ...


@dataclass(frozen=True)
class Heard:
    """One utterance. Times are seconds of the source's sound."""

    text: str
    commands: tuple[Command, ...] = ()
    start: float = 0.0
    end: float = 0.0

    @staticmethod
    def together(utterances: Iterable["Heard"]) -> "Heard":
        parts = list(utterances) or [Heard("")]
        commands = tuple(command for part in parts for command in part.commands)
        return Heard(" ".join(part.text for part in parts if part.text), commands, parts[0].start, parts[-1].end)
