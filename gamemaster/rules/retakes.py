"""The last action over again with its own dice: corrections, and the re-rolls of a head start."""

from copy import deepcopy
from dataclasses import replace

from gamemaster.rules.commands import Command
from gamemaster.rules.state import Attempt, Die, State
from gamemaster.rules.table import Side


def _without(dice: tuple[Die, ...], index: int, *instead: Die) -> tuple[Die, ...]:
    return (*dice[:index], *instead, *dice[index + 1 :])


def corrected(attempt: Attempt, correction: Command) -> Attempt | None:
    """None when the action has no such part. The game master's own dice cannot be corrected."""
    command = attempt.command
    if correction.value is not None:
        reported = [index for index, die in enumerate(attempt.dice) if die.real]
        if not reported:
            return None
        die = replace(attempt.dice[reported[-1]], value=correction.value)
        return replace(attempt, dice=_without(attempt.dice, reported[-1], die))
    actor, target = correction.actor, correction.target
    # With only one unit in the action, a lone name can only mean that one.
    if not command.target:
        actor, target = actor or target, None
    elif not command.actor:
        actor, target = None, target or actor
    changed = replace(command, actor=actor or command.actor, target=target or command.target)
    if changed == command or not (command.actor or command.target):
        return None
    return replace(attempt, command=changed, allowed=attempt.allowed and changed.actor == command.actor)


def last_die_to_reroll(attempt: Attempt, rerolls: dict[Side, int], side: Side | None) -> int | None:
    found = [index for index, die in enumerate(attempt.dice) if rerolls.get(die.side) and side in (None, die.side)]
    return found[-1] if found else None


def rerolled(before: State, attempt: Attempt, index: int, left: int) -> tuple[State, Attempt]:
    """What followed the old die followed from it, so those dice go with it."""
    board = deepcopy(before.board)
    board.rerolls[attempt.dice[index].side] = left
    return replace(before, board=board), replace(attempt, dice=attempt.dice[:index])
