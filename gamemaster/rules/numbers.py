"""The numbers that a family may replace with its own."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Kind:
    """A kind of skirmish figure. Distances are in lengths of the string."""

    points: int
    move: int = 1
    range: int = 2
    shots: int = 1
    bonus: int = 0


@dataclass(frozen=True)
class Weapon:
    """A Beast Fury weapon: a gun has a range, a hand weapon has none."""

    power: int
    range: int | None = None
    # What a family calls its own weapon, by language. The standard weapons are named in grammars/ and voices/.
    names: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Vehicle:
    durability: int
    shots: int


KINDS = {
    "soldier": Kind(points=1),
    "sniper": Kind(points=2, range=3),
    "scout": Kind(points=2, move=2),
    "armoured": Kind(points=2),
    "gunner": Kind(points=2, shots=2),
    "bazooka": Kind(points=2, bonus=1),
    "robot": Kind(points=3, bonus=2),
}

# Home-made: the original rules refer to a table that they do not print.
WEAPONS = {
    "pistol": Weapon(power=1, range=5),
    "carbine": Weapon(power=2, range=7),
    "rifle": Weapon(power=1, range=10),
    "machinegun": Weapon(power=3, range=5),
    "knife": Weapon(power=1),
    "sword": Weapon(power=2),
    "axe": Weapon(power=2),
    "hammer": Weapon(power=3),
}

VEHICLES = {"tank": Vehicle(durability=8, shots=2), "cybertank": Vehicle(durability=12, shots=1)}


@dataclass(frozen=True)
class Numbers:
    kinds: dict[str, Kind] = field(default_factory=KINDS.copy)
    weapons: dict[str, Weapon] = field(default_factory=WEAPONS.copy)
    vehicles: dict[str, Vehicle] = field(default_factory=VEHICLES.copy)
