"""Which armies are allowed, and the ids of their figures."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from gamemaster import limits
from gamemaster.morphology.folding import undotted
from gamemaster.rules.definition import Roster
from gamemaster.rules.events.evening import Remark
from gamemaster.rules.events.event import Event
from gamemaster.rules.numbers import Numbers
from gamemaster.rules.refusals import Reason
from gamemaster.rules.table import SIDES, Figure, Side, Table


@dataclass(frozen=True)
class Recruit:
    kind: str
    name: str | None = None
    weapons: tuple[str, ...] = ()


def kinds_of(numbers: Numbers) -> list[str]:
    return [*numbers.kinds, *numbers.weapons, *numbers.vehicles]


def recruit(roster: Roster, kind: str, name: str | None, numbers: Numbers) -> Recruit | None:
    """Reads `sniper`, `tank` or `pistol+knife`. None when the game has no such thing."""
    if kind in (roster.plain, *numbers.kinds, *numbers.vehicles):
        return Recruit(kind, name)
    weapons = tuple(part.strip() for part in kind.split("+"))
    return Recruit(roster.plain, name, weapons) if all(weapon in numbers.weapons for weapon in weapons) else None


def enlist(
    roster: Roster, side: Side, recruits: Iterable[Recruit], army: tuple[Figure, ...] = ()
) -> tuple[Figure, ...]:
    """The army with the recruits added. Figures already there keep their ids."""
    recruits = list(recruits)
    in_all = Counter(figure.kind for figure in army) + Counter(new.kind for new in recruits)
    for new in recruits:
        count = 1 + sum(figure.kind == new.kind for figure in army)
        always_numbered = new.kind == roster.plain
        unit = f"{side}.{new.kind}{count if always_numbered or count > 1 else ''}"
        number = count if always_numbered or in_all[new.kind] > 1 else None
        army += (Figure(unit, side, new.kind, number, new.name, new.weapons),)
    return army


def name_key(name: str) -> str:
    return "".join(undotted(name.casefold()).split())


def fault(roster: Roster, army: tuple[Figure, ...], numbers: Numbers) -> tuple[Reason, Figure] | None:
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
        if roster.one_of_each and figure.kind != roster.plain and any(o.kind == figure.kind for o in earlier):
            return "two_specialists", figure
        if len(guns) != len(set(guns)):
            return "two_guns", figure
    return None


def has_fighter(army: tuple[Figure, ...], numbers: Numbers) -> bool:
    return any(figure.kind not in numbers.vehicles for figure in army)


def strength(table: Table, side: Side) -> int:
    """Points, or in a game without them, figures."""
    kinds = table.numbers.kinds
    return sum(kinds[figure.kind].points if kinds else 1 for figure in table.army(side))


def remarks(roster: Roster, table: Table) -> list[Event]:
    """What is unusual but allowed: it is how parents give a head start."""
    found: list[Event] = []
    if lead := strength(table, "red") - strength(table, "blue"):
        side: Side = "red" if lead > 0 else "blue"
        found.append(Remark(side, "unequal_points" if table.numbers.kinds else "unequal_figures", abs(lead)))
    for side in SIDES:
        plain = sum(figure.kind == roster.plain for figure in table.army(side))
        if plain < min(roster.least_plain, len(table.army(side))):
            found.append(Remark(side, "few_soldiers"))
    return found
