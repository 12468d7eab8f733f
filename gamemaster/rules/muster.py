"""Which armies are allowed, and the ids of their figures."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from gamemaster import limits
from gamemaster.morphology.folding import undotted
from gamemaster.rules.events import Event, Reason
from gamemaster.rules.numbers import Numbers
from gamemaster.rules.table import SIDES, Figure, GameName, Side, Table

LEAST_SOLDIERS = 3


@dataclass(frozen=True)
class Recruit:
    kind: str
    name: str | None = None
    weapons: tuple[str, ...] = ()


def kinds_of(game: GameName, numbers: Numbers) -> list[str]:
    return list(numbers.kinds) if game == "skirmish" else [*numbers.weapons, *numbers.vehicles]


def recruit(game: GameName, kind: str, name: str | None, numbers: Numbers) -> Recruit | None:
    """Reads `sniper`, `tank` or `pistol+knife`. None when the game has no such thing."""
    if game == "skirmish":
        return Recruit(kind, name) if kind in numbers.kinds else None
    if kind in numbers.vehicles or kind == "fighter":
        return Recruit(kind, name)
    weapons = tuple(part.strip() for part in kind.split("+"))
    return Recruit("fighter", name, weapons) if all(weapon in numbers.weapons for weapon in weapons) else None


def enlist(side: Side, recruits: Iterable[Recruit], army: tuple[Figure, ...] = ()) -> tuple[Figure, ...]:
    """The army with the recruits added. Figures already there keep their ids."""
    recruits = list(recruits)
    in_all = Counter(figure.kind for figure in army) + Counter(new.kind for new in recruits)
    for new in recruits:
        count = 1 + sum(figure.kind == new.kind for figure in army)
        always_numbered = new.kind in ("soldier", "fighter")
        unit = f"{side}.{new.kind}{count if always_numbered or count > 1 else ''}"
        number = count if always_numbered or in_all[new.kind] > 1 else None
        army += (Figure(unit, side, new.kind, number, new.name, new.weapons),)
    return army


def name_key(name: str) -> str:
    return "".join(undotted(name.casefold()).split())


def fault(army: tuple[Figure, ...], numbers: Numbers) -> tuple[Reason, Figure] | None:
    """What forbids this army, and the figure at fault."""
    for index, figure in enumerate(army):
        earlier = army[:index]
        guns = [numbers.weapons[weapon].range is not None for weapon in figure.weapons]
        if index >= limits.FIGURES_A_SIDE:
            return "army_full", figure
        if len(figure.name or "") > limits.NAME_CHARACTERS:
            return "name_too_long", figure
        if figure.name and any(name_key(figure.name) == name_key(old.name or "") for old in earlier):
            return "name_taken", figure
        if figure.kind in numbers.kinds and figure.kind != "soldier" and any(o.kind == figure.kind for o in earlier):
            return "two_specialists", figure
        if len(guns) != len(set(guns)):
            return "two_guns", figure
    return None


def has_fighter(army: tuple[Figure, ...], numbers: Numbers) -> bool:
    return any(figure.kind not in numbers.vehicles for figure in army)


def strength(table: Table, side: Side) -> int:
    """Points in the skirmish; Beast Fury has none, so there it counts figures."""
    army = table.army(side)
    return sum(table.numbers.kinds[figure.kind].points for figure in army) if table.game == "skirmish" else len(army)


def remarks(table: Table) -> list[Event]:
    """What is unusual but allowed: it is how parents give a head start."""
    if table.game != "skirmish":
        return []
    found = []
    if lead := strength(table, "red") - strength(table, "blue"):
        found.append(Event("remark", "red" if lead > 0 else "blue", detail="unequal_points", value=abs(lead)))
    for side in SIDES:
        soldiers = sum(figure.kind == "soldier" for figure in table.army(side))
        if soldiers < min(LEAST_SOLDIERS, len(table.army(side))):
            found.append(Event("remark", side, detail="few_soldiers"))
    return found
