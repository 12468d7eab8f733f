"""How a game is won."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from gamemaster.rules.events.battle import Won
from gamemaster.rules.state import Board, standing
from gamemaster.rules.table import SIDES, Side, Table, other


class Victory(ABC):
    @abstractmethod
    def winner(self, table: Table, board: Board) -> Won | None:
        """Asked after every change."""

    @abstractmethod
    def points(self, table: Table, board: Board) -> dict[Side, int]:
        """What decides a game that is stopped early."""


class LastStanding(Victory):
    """A side loses with its last fighter. Vehicles do not keep it in the game, and are worth nothing."""

    def __init__(self, worth: Callable[[Table, Board, str], int]) -> None:
        self._worth = worth

    def winner(self, table: Table, board: Board) -> Won | None:
        return next((Won(other(side), "last") for side in SIDES if not fighters(table, board, side)), None)

    def points(self, table: Table, board: Board) -> dict[Side, int]:
        return {side: sum(self._worth(table, board, unit) for unit in fighters(table, board, side)) for side in SIDES}


def fighters(table: Table, board: Board, side: Side) -> list[str]:
    return [unit for unit in standing(table, board, side) if not table.is_vehicle(unit)]
