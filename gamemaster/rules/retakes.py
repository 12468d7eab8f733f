"""The last action over again with its own dice: corrections, and the re-rolls of a head start."""

from dataclasses import replace

from gamemaster.rules.commands import Command
from gamemaster.rules.state import Attempt
from gamemaster.rules.table import Side


def corrected(attempt: Attempt, correction: Command) -> Attempt | None:
    """None when the action has no such part. The game master's own dice cannot be corrected."""
    command = attempt.command
    if correction.value is not None:
        reported = [index for index, die in enumerate(attempt.dice) if die.real and die.used]
        if not reported:
            return None
        dice = list(attempt.dice)
        dice[reported[-1]] = replace(dice[reported[-1]], value=correction.value)
        return replace(attempt, dice=tuple(dice))
    actor, target = correction.actor, correction.target
    # With only one unit in the action, a lone name can only mean that one.
    if not command.target:
        actor, target = actor or target, None
    elif not command.actor:
        actor, target = None, target or actor
    changed = command.but(actor=actor or command.actor, target=target or command.target)
    if changed == command or not (command.actor or command.target):
        return None
    return replace(attempt, command=changed, allowed=attempt.allowed and changed.actor == command.actor)


def without_last_die(attempt: Attempt, sides: list[Side]) -> tuple[Side, Attempt] | None:
    """Takes back the last die of one of these sides. The dice after it followed from it, so they go too."""
    for index in reversed(range(len(attempt.dice))):
        die = attempt.dice[index]
        if die.used and die.side in sides:
            return die.side, replace(attempt, dice=attempt.dice[:index])
    return None
