"""What a game must provide. Everything outside `rules/` reaches a game through `rules.game` alone."""

from abc import ABC, abstractmethod

from gamemaster.rules.commands import Command
from gamemaster.rules.ruling import Ruling
from gamemaster.rules.state import Board, Unit
from gamemaster.rules.table import Figure, Side, Table
from gamemaster.rules.view import View


class Rulebook(ABC):
    intents: frozenset[str]
    rank_and_file: str  # the kind of an extra figure
    has_health: bool

    @abstractmethod
    def new_unit(self, table: Table, figure: Figure) -> Unit: ...

    @abstractmethod
    def roll_for_first(self, ruling: Ruling) -> Side: ...

    @abstractmethod
    def begin(self, ruling: Ruling) -> None:
        """Opens the first turn."""

    @abstractmethod
    def act(self, ruling: Ruling, command: Command) -> None:
        """Carries out a whole command with one of `intents`. Refuses before the first die or not at all."""

    @abstractmethod
    def settle(self, ruling: Ruling) -> None:
        """Draws the consequences of a change that the parent made: a win, the end of a turn."""

    @abstractmethod
    def hand_over(self, ruling: Ruling, side: Side) -> None: ...

    @abstractmethod
    def points(self, table: Table, board: Board) -> dict[Side, int]: ...

    @abstractmethod
    def view(self, table: Table, board: Board) -> View: ...

    @abstractmethod
    def choices(self, table: Table, board: Board) -> list[Command]:
        """The whole actions that are legal in this turn or step."""

    def is_stalled(self, table: Table, board: Board) -> bool:
        """True when neither side can ever attack again."""
        return False
