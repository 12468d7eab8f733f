"""A shot, from the first die to the last counter-shot."""

from gamemaster.rules.events.battle import (
    Blocked,
    Dodged,
    Firing,
    Headshot,
    Hit,
    KnockedOut,
    Missed,
    MustRollAgain,
    Shot,
    TooFar,
)
from gamemaster.rules.numbers import Kind
from gamemaster.rules.ruling import Ruling
from gamemaster.rules.skirmish.dialogue import CounterTarget, SniperClose
from gamemaster.rules.table import other

HIT, HEADSHOT = 4, 6
BLOCK, DODGE = 4, 6

Result = type[Missed | KnockedOut | Blocked | Dodged]


def _numbers(ruling: Ruling, unit: str) -> Kind:
    return ruling.table.numbers.kinds[ruling.table.figure(unit).kind]


def _aim(ruling: Ruling, shooter: str, target: str) -> int:
    bonus = _numbers(ruling, shooter).bonus + ruling.head_start(shooter)
    total = ruling.roll(shooter, "shot", bonus)
    kind = ruling.table.figure(target).kind
    # Armour has a plain hit rolled again only where that gains: against a shooter with no bonus.
    armour_helps = kind == "armoured" and (total >= HEADSHOT or bonus <= 0)
    if total >= HIT and (kind == "robot" or armour_helps):
        ruling.tell(MustRollAgain(shooter, target, detail=kind))
        return ruling.roll(shooter, "reroll", bonus - (kind == "robot"))
    return total


def _one_shot(ruling: Ruling, shooter: str, target: str, detail: Firing | None) -> Result:
    ruling.tell(Shot(shooter, target, detail=detail))
    total = _aim(ruling, shooter, target)
    result: Result = Missed if total < HIT else KnockedOut
    if total >= HEADSHOT:
        ruling.tell(Headshot(shooter, target))
    elif total >= HIT:
        ruling.tell(Hit(shooter, target))
        save = ruling.roll(target, "save")
        result = Dodged if save >= DODGE else Blocked if save >= BLOCK else KnockedOut
    if result is KnockedOut:
        ruling.board.units[target].alive = False
    ruling.tell(result(shooter, target))
    return result


def _within_reach(ruling: Ruling, shooter: str, dodger: str) -> bool:
    reach = _numbers(ruling, dodger).range
    if _numbers(ruling, shooter).range <= reach:
        return True
    return bool(ruling.ask(SniperClose(ruling.side_of(dodger), shooter, dodger, value=reach)))


def _counter_target(ruling: Ruling, shooter: str, dodger: str) -> str:
    side = ruling.side_of(dodger)
    enemies = tuple(ruling.standing(other(side)))
    if "free-counter" not in ruling.table.rules or len(enemies) == 1:
        return shooter
    return str(ruling.ask(CounterTarget(side, dodger, units=enemies)))


def fire(ruling: Ruling, shooter: str, target: str, detail: Firing | None = None) -> Result:
    """Returns what became of this shot itself, after any counter-shots have been played."""
    result = latest = _one_shot(ruling, shooter, target, detail)
    if result is Dodged and not _within_reach(ruling, shooter, target):
        ruling.tell(TooFar(shooter, target))
        return result
    while latest is Dodged:
        shooter, target = target, _counter_target(ruling, shooter, target)
        latest = _one_shot(ruling, shooter, target, "counter")
    return result
