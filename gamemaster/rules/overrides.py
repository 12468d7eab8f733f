"""What the parent may change in either game, openly and outside its turns."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from gamemaster.morphology import Gender
from gamemaster.rules import muster
from gamemaster.rules.commands import Command
from gamemaster.rules.rulebook import Rulebook
from gamemaster.rules.ruling import Refused, Ruling
from gamemaster.rules.table import OPTIONAL_RULES, other

USUAL_REROLLS, MOST_REROLLS = 3, 20
MOST_BONUS = 3


def _revive(book: Rulebook, ruling: Ruling, command: Command) -> None:
    target = str(command.target)
    if ruling.board.units[target].alive:
        raise Refused("already_standing")
    fresh = book.new_unit(ruling.table, ruling.table.figure(target))
    ruling.board.units[target] = replace(fresh, done=ruling.board.units[target].done)
    ruling.board.over, ruling.board.winner = False, None
    ruling.tell("revived", target=target)


def _remove(book: Rulebook, ruling: Ruling, command: Command) -> None:
    unit = ruling.board.units[str(command.target)]
    if not unit.alive:
        raise Refused("target_out")
    unit.alive, unit.health = False, 0
    ruling.tell("removed", target=command.target)


def _set_health(book: Rulebook, ruling: Ruling, command: Command) -> None:
    target = str(command.target)
    if not book.has_health:
        raise Refused("no_health_here")
    if command.value == 0:
        _remove(book, ruling, command)
        return
    if not ruling.board.units[target].alive:
        _revive(book, ruling, command)
    unit = ruling.board.units[target]
    if command.value is None or not 0 < command.value <= unit.max_health:
        raise Refused("bad_health", value=unit.max_health)
    unit.health = command.value
    if unit.health == unit.max_health:
        unit.wounds = ()
    ruling.tell("health_set", target=target, left=unit.health)


def _hand_over(book: Rulebook, ruling: Ruling, command: Command) -> None:
    side = command.side or other(ruling.board.turn)
    ruling.tell("handed_over", side=side)
    book.hand_over(ruling, side)


def _head_start(book: Rulebook, ruling: Ruling, command: Command) -> None:
    table, board, side = ruling.table, ruling.board, command.side or ruling.board.turn
    if command.option == "figure":
        new = muster.recruit(table.game, book.rank_and_file, command.name, table.numbers)
        army = muster.enlist(side, [new] if new else [], table.army(side))
        if found := muster.fault(army, table.numbers):
            raise Refused(found[0], name=command.name)
        ruling.table = replace(table, figures=(*table.figures, army[-1]))
        board.units[army[-1].id] = book.new_unit(ruling.table, army[-1])
        ruling.tell("head_start", side=side, detail="figure", target=army[-1].id)
    elif command.option == "bonus":
        board.bonus[side] = min(MOST_BONUS, 1 if command.value is None else command.value)
        ruling.tell("head_start", side=side, detail="bonus", value=board.bonus[side])
    else:
        board.rerolls[side] = min(MOST_REROLLS, USUAL_REROLLS if command.value is None else command.value)
        ruling.tell("head_start", side=side, detail="rerolls", value=board.rerolls[side])


def _rule(book: Rulebook, ruling: Ruling, command: Command) -> None:
    table, on = ruling.table, command.option != "off"
    if command.name not in OPTIONAL_RULES[table.game]:
        raise Refused("not_in_this_game")
    others = tuple(rule for rule in table.rules if rule != command.name)
    ruling.table = replace(table, rules=(*others, str(command.name)) if on else others)
    for figure in table.figures:
        unit = ruling.board.units[figure.id]
        unit.waited = max(unit.waited, book.new_unit(ruling.table, figure).waited * (command.name == "ready"))
    ruling.tell("rule", name=command.name, detail="on" if on else "off")


def _gender(book: Rulebook, ruling: Ruling, command: Command) -> None:
    gender = next((known for known in get_args(Gender) if known == command.option), None)
    figures = (replace(f, gender=gender) if f.id == command.target else f for f in ruling.table.figures)
    ruling.table = replace(ruling.table, figures=tuple(figures))
    ruling.tell("gender", target=command.target, detail=gender)


def _dispute(book: Rulebook, ruling: Ruling, command: Command) -> None:
    ruling.roll_off("dispute")


def _bedtime(book: Rulebook, ruling: Ruling, command: Command) -> None:
    ruling.board.last_round = True
    ruling.tell("bedtime_near")


def _stop(book: Rulebook, ruling: Ruling, command: Command) -> None:
    if command.option == "draw":
        ruling.finish(None, "draw")
    else:
        ruling.finish_on_points(book.points(ruling.table, ruling.board))


OVERRIDES: dict[str, Callable[[Rulebook, Ruling, Command], None]] = {
    override.__name__.removeprefix("_"): override
    for override in (_revive, _remove, _set_health, _hand_over, _head_start, _rule, _gender, _dispute, _bedtime, _stop)
}
AFTER_THE_END = frozenset({"revive", "gender", "dispute"})
