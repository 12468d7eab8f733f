"""What must be known of the game to understand a sentence, and what understanding one gives."""

from dataclasses import dataclass

from gamemaster.rules.commands import Command
from gamemaster.rules.events.dialogue import Stage
from gamemaster.rules.questions import Awaiting
from gamemaster.rules.table import Side


@dataclass(frozen=True)
class Context:
    turn: Side = "red"
    stage: Stage = "play"
    awaiting: Awaiting | None = None
    out: frozenset[str] = frozenset()
    # The last action or reported die, carried out or refused, with its units: for "him", "again" and corrections.
    last: Command | None = None
    # The command whose missing part is awaited.
    partial: Command | None = None


@dataclass(frozen=True)
class Reading:
    """A sentence's meaning. Table talk has no commands."""

    commands: tuple[Command, ...] = ()
    # Nothing is missing, so a listener need not wait for more words.
    whole: bool = False
    # Not a command by itself, but may be the start of one that a pause has split ("the tiger ...").
    fragment: bool = False
