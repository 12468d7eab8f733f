"""The numbers that a family may replace with its own."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Kind:
    """A kind of figure that costs points."""

    points: int
    move: int = 1
    range: int = 2
    shots: int = 1
    bonus: int = 0


@dataclass(frozen=True)
class Weapon:
    """A gun has a range, a hand weapon has none."""

    power: int
    range: int | None = None
    # What a family calls its own weapon, by language. The standard weapons are named in grammars/ and voices/.
    names: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Vehicle:
    durability: int
    shots: int


@dataclass(frozen=True)
class Numbers:
    """One game's. It leaves empty the groups that it does not have."""

    kinds: dict[str, Kind] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)
    vehicles: dict[str, Vehicle] = field(default_factory=dict)
