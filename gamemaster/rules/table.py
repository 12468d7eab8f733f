"""What stands on the table before a game starts."""

from dataclasses import dataclass, field
from typing import Literal

from gamemaster.morphology import Gender
from gamemaster.rules.numbers import Numbers

Side = Literal["red", "blue"]
Wound = Literal["move", "melee", "shoot"]

SIDES: tuple[Side, Side] = ("red", "blue")


def other(side: Side) -> Side:
    return "blue" if side == "red" else "red"


def side_of(unit: str) -> Side:
    """From the id alone, so also for a figure that has left the table."""
    return "red" if unit.startswith("red") else "blue"


@dataclass(frozen=True)
class Figure:
    id: str  # red.soldier1, blue.sniper, red.fighter3, blue.cybertank; a side's second tank is red.tank2
    side: Side
    kind: str  # a key of Numbers.kinds or Numbers.vehicles, or the game's plain kind
    number: int | None = None  # soldiers, fighters, and vehicles when a side has several of one kind
    name: str | None = None  # the toy's name as the family gave it
    weapons: tuple[str, ...] = ()  # keys of Numbers.weapons that a fighter starts with
    gender: Gender | None = None  # set when the family corrects the guess made from the name


@dataclass(frozen=True)
class Table:
    game: str  # a key of catalogue.GAMES
    figures: tuple[Figure, ...]
    rules: tuple[str, ...] = ()
    numbers: Numbers = field(default_factory=Numbers)
    players: dict[Side, str] = field(default_factory=dict)

    def figure(self, unit: str) -> Figure:
        return next(figure for figure in self.figures if figure.id == unit)

    def army(self, side: Side) -> tuple[Figure, ...]:
        return tuple(figure for figure in self.figures if figure.side == side)

    def is_vehicle(self, unit: str) -> bool:
        return self.figure(unit).kind in self.numbers.vehicles
