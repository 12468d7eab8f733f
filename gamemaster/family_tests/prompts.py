"""What a family is asked to say."""

from collections.abc import Iterator
from itertools import chain, cycle, islice, zip_longest

from gamemaster.family_tests.folder import Clip
from gamemaster.language.interpreter import Interpreter
from gamemaster.messages import Message
from gamemaster.rules.commands import Command, Move, Pass, Pause, Roll, Undo
from gamemaster.rules.table import SIDES, Side, Table, other

_ORDER = ("attack", "attack", "talk", "attack", "die", "attack", "plain", "attack", "attack", "talk")


def _attacks_by(table: Table, side: Side) -> Iterator[Command]:
    """Each figure in turn, at another enemy each time round."""
    army, enemies = table.army(side), table.army(other(side))
    for shift in range(len(enemies)):
        for place, figure in enumerate(army):
            unarmed = figure.weapons and all(table.numbers.weapons[key].range is None for key in figure.weapons)
            target = enemies[(place + shift + (side == "blue")) % len(enemies)]
            yield Command.of("strike" if unarmed else "shoot", figure.id, target.id)


def prompts(lang: str, table: Table, count: int) -> list[Clip]:
    """Mostly attacks, since they hold the names, with dice, short commands and table talk among them."""
    attacks = chain.from_iterable(zip_longest(*(_attacks_by(table, side) for side in SIDES)))
    commands: dict[str, Iterator[Command]] = {
        "attack": cycle(filter(None, attacks)),
        "die": cycle(Roll(value=value) for value in (4, 1, 2, 6, 3, 5)),
        "plain": cycle([Undo(), Move(table.figures[0].id), Pass(), Pause()]),
    }
    talk = cycle(Message(f"recordings.talk_{number}").text(lang) for number in (1, 2, 3, 4))
    interpreter = Interpreter(lang, table)
    clips = []
    for number, kind in enumerate(islice(cycle(_ORDER), count), 1):
        clip = Clip(file=f"{number:02}.flac", text=next(talk) if kind == "talk" else "")
        if kind != "talk":
            command = next(commands[kind])
            clip.text, clip.intent, clip.value = interpreter.say(command), command.intent, command.value
            clip.actor, clip.target = command.actor, command.target
            clip.turn = table.figure(command.actor).side if command.actor else "red"
            clip.awaiting = "die" if kind == "die" else None
        clips.append(clip)
    return clips
