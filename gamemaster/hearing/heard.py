"""What hearing hands to the game."""

from collections.abc import Iterable
from dataclasses import dataclass

from gamemaster.rules.commands import Command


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
