"""What hearing hands to the game."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gamemaster.language.context import Reading
from gamemaster.rules.commands import Command


@dataclass(frozen=True)
class Heard:
    """One utterance. Times are seconds of the source's sound."""

    text: str
    reading: Reading = field(default_factory=Reading)
    start: float = 0.0
    end: float = 0.0

    @property
    def commands(self) -> tuple[Command, ...]:
        return self.reading.commands

    @staticmethod
    def together(utterances: Iterable["Heard"]) -> "Heard":
        """What is clear in any of them answers what the others would have made the game ask."""
        parts = list(utterances) or [Heard("")]
        commands = tuple(command for part in parts for command in part.commands)
        commands = tuple(command for command in commands if not command.unsure) or commands[-1:]
        proposals = [part.reading.proposal for part in parts if part.reading.proposal and not commands]
        reading = Reading(commands, proposal=proposals[-1] if proposals else ())
        return Heard(" ".join(part.text for part in parts if part.text), reading, parts[0].start, parts[-1].end)
