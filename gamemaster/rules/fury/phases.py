"""The five phases of a round, and the attacks that are likely from each on."""

from collections.abc import Iterator

from gamemaster.rules.definition import Phase
from gamemaster.rules.events.battle import Rammed, Shot, Struck
from gamemaster.rules.events.event import Event
from gamemaster.rules.rulebook import pairings
from gamemaster.rules.table import other
from gamemaster.rules.view import View

PHASES = (
    Phase("movement", by_vehicles=False, deeds=("moved",)),
    Phase("shooting", by_vehicles=False, deeds=("shot", "throw"), attack="shoot", optional_rules=("heal", "throw")),
    Phase("tank_movement", by_vehicles=True, deeds=("moved",)),
    Phase("tank_shooting", by_vehicles=True, deeds=("shot",), attack="shoot"),
    Phase("melee", by_vehicles=False, deeds=("strike", "ram"), attack="melee", optional_rules=("heal", "fists")),
)
PHASE_NAMES = tuple(phase.name for phase in PHASES)


def likely_attacks(view: View) -> Iterator[Event]:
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
            yield from pairings(Shot, tuple(gunners), enemies[0])
        elif phase == "tank_shooting":
            yield from pairings(Shot, vehicles, enemies[0] + enemies[1])
        else:
            yield from pairings(Struck, fighters, enemies[0])
            yield from pairings(Rammed, vehicles, enemies[0] + enemies[1])


def _split(view: View, units: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    vehicles = tuple(filter(view.table.is_vehicle, units))
    return tuple(unit for unit in units if unit not in vehicles), vehicles
