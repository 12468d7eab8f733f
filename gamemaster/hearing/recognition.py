"""What a recogniser makes of an utterance."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from gamemaster.language.context import Reading
from gamemaster.rules.commands import ATTACKS, HARMLESS, Command

# These only play a turn or answer a question, and the narrator tells them back. Others undo, override or end something.
_ORDINARY = ATTACKS | HARMLESS | {"move", "heal", "roll", "name", "yes", "no", "enlist", "player", "choose_side"}


@dataclass(frozen=True)
class Recognition:
    text: str = ""
    reading: Reading = field(default_factory=Reading)
    # No second pass is needed, whether it is a command or talk.
    sure: bool = False
    # It may be a command, though none is accepted yet.
    promising: bool = False


def grave(commands: tuple[Command, ...]) -> bool:
    return any(command.intent not in _ORDINARY for command in commands)


def complete_action(reading: Reading) -> bool:
    """Nothing more is likely to follow. A bare "undo" or "three" is not, since it also begins much talk."""
    if not (reading.whole and reading.commands):
        return False
    last = reading.commands[-1]
    return bool(last.actor) and (last.intent == "move" or bool(last.target)) and not grave(reading.commands)


def common_ground(reading: Reading, rivals: Iterable[Reading]) -> Reading:
    """What the readings agree on. A part on which they differ is left for the game to ask about."""
    commands = reading.commands
    for rival in rivals:
        if len(rival.commands) != len(commands):
            return Reading()
        merged = [_agreed(ours, theirs) for ours, theirs in zip(commands, rival.commands, strict=True)]
        commands = tuple(filter(None, merged))
        if len(commands) != len(merged):
            return Reading()
    return replace(reading, commands=commands)


def _agreed(ours: Command, theirs: Command) -> Command | None:
    if (ours.intent, ours.option, ours.side, ours.name) != (theirs.intent, theirs.option, theirs.side, theirs.name):
        return None
    differing = [part for part in ("actor", "target", "value") if getattr(ours, part) != getattr(theirs, part)]
    if differing and (ours.intent in ("name", "correct") or grave((ours,))):
        return None
    cleared: dict[str, Any] = dict.fromkeys(differing)
    return ours.but(**cleared, unsure=tuple(dict.fromkeys([*ours.unsure, *differing])))
