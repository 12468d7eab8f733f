"""A shot, from the first die to the last counter-shot."""

from typing import Literal

from gamemaster.rules.events import Question
from gamemaster.rules.numbers import Kind
from gamemaster.rules.ruling import Ruling
from gamemaster.rules.table import other

HIT, HEADSHOT = 4, 6
BLOCK, DODGE = 4, 6

Result = Literal["miss", "out", "blocked", "dodged"]


def _numbers(ruling: Ruling, unit: str) -> Kind:
    return ruling.table.numbers.kinds[ruling.table.figure(unit).kind]


def _aim(ruling: Ruling, shooter: str, target: str) -> int:
    bonus = _numbers(ruling, shooter).bonus + ruling.head_start(shooter)
    total = ruling.roll(shooter, "shot", bonus)
    kind = ruling.table.figure(target).kind
    # Armour has a plain hit rolled again only where that gains: against a shooter with no bonus.
    armour_helps = kind == "armoured" and (total >= HEADSHOT or bonus <= 0)
    if total >= HIT and (kind == "robot" or armour_helps):
        ruling.tell("reroll", actor=shooter, target=target, detail=kind)
        return ruling.roll(shooter, "reroll", bonus - (kind == "robot"))
    return total


def _one_shot(ruling: Ruling, shooter: str, target: str, detail: str | None) -> Result:
    ruling.tell("shot", actor=shooter, target=target, detail=detail)
    total = _aim(ruling, shooter, target)
    result: Result = "miss" if total < HIT else "out"
    if total >= HEADSHOT:
        ruling.tell("headshot", actor=shooter, target=target)
    elif total >= HIT:
        ruling.tell("hit", actor=shooter, target=target)
        save = ruling.roll(target, "save")
        result = "dodged" if save >= DODGE else "blocked" if save >= BLOCK else "out"
    if result == "out":
        ruling.board.units[target].alive = False
    ruling.tell(result, actor=shooter, target=target)
    return result


def _within_reach(ruling: Ruling, shooter: str, dodger: str) -> bool:
    reach = _numbers(ruling, dodger).range
    if _numbers(ruling, shooter).range <= reach:
        return True
    return bool(ruling.ask(Question("sniper_close", ruling.side_of(dodger), shooter, dodger, value=reach)))


def _counter_target(ruling: Ruling, shooter: str, dodger: str) -> str:
    side = ruling.side_of(dodger)
    enemies = tuple(ruling.standing(other(side)))
    if "free-counter" not in ruling.table.rules or len(enemies) == 1:
        return shooter
    return str(ruling.ask(Question("counter_target", side, dodger, units=enemies)))


def fire(ruling: Ruling, shooter: str, target: str, detail: str | None = None) -> Result:
    """Returns what became of this shot itself, after any counter-shots have been played."""
    result = latest = _one_shot(ruling, shooter, target, detail)
    if result == "dodged" and not _within_reach(ruling, shooter, target):
        ruling.tell("too_far", actor=shooter, target=target)
        return result
    while latest == "dodged":
        shooter, target = target, _counter_target(ruling, shooter, target)
        latest = _one_shot(ruling, shooter, target, "counter")
    return result
