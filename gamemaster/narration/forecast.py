"""The events that may well open the next answer."""

from collections.abc import Iterator
from itertools import islice

from gamemaster.rules.events import Event, EventKind
from gamemaster.rules.table import other
from gamemaster.rules.view import View

_MOST_PAIRS = 25


def likely_events(view: View) -> Iterator[Event]:
    if view.over:
        yield from (Event("rematch"), Event("goodbye"))
    elif view.table.game == "fury":
        yield from _fury(view)
    else:
        yield from _attacks("shot", view.able, view.standing(other(view.turn)))
        yield from (Event("moved", actor=unit, value=view.units[unit].move) for unit in view.able)
        yield Event("turn", other(view.turn))


def _attacks(kind: EventKind, actors: tuple[str, ...], targets: tuple[str, ...]) -> Iterator[Event]:
    return islice((Event(kind, actor=actor, target=target) for actor in actors for target in targets), _MOST_PAIRS)


def _fury(view: View) -> Iterator[Event]:
    """A family that says only its attacks jumps ahead, so the coming steps count as well as this one."""
    steps = [
        (phase, side) for phase in ("shooting", "tank_shooting", "melee") for side in (view.turn, other(view.turn))
    ]
    start = {"tank_movement": 2, "tank_shooting": 2, "melee": 4}.get(str(view.phase), 0)
    for phase, side in steps[start:] + steps[:start]:
        now = (phase, side) == (view.phase, view.turn)
        fighters, vehicles = _split(view, view.able if now else view.standing(side))
        enemies = _split(view, view.standing(other(side)))
        if phase == "shooting":
            gunners = (unit for unit in fighters if view.units[unit].range and "shoot" not in view.units[unit].wounds)
            yield from _attacks("shot", tuple(gunners), enemies[0])
        elif phase == "tank_shooting":
            yield from _attacks("shot", vehicles, enemies[0] + enemies[1])
        else:
            yield from _attacks("strike", fighters, enemies[0])
            yield from _attacks("ram", vehicles, enemies[0] + enemies[1])


def _split(view: View, units: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    vehicles = tuple(filter(view.table.is_vehicle, units))
    return tuple(unit for unit in units if unit not in vehicles), vehicles
