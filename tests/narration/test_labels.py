"""What the narrator calls a toy must mean that very toy when a player repeats it."""

import pytest

from gamemaster.folders import LANGUAGES
from gamemaster.house.armies import read_table
from gamemaster.language.context import Context
from gamemaster.language.interpreter import Interpreter
from gamemaster.narration.names import Names, words
from gamemaster.narration.wording import parse
from gamemaster.rules.table import SIDES

TOYS = {"en": ("tiger", "fox", "duck"), "ko": ("호랑이", "여우", "오리"), "ru": ("тигр", "лиса", "утка")}
TABLES = [
    ("skirmish", "soldier,soldier:{0},soldier,sniper", "soldier:{1},soldier,soldier,sniper:{2}"),
    ("skirmish", "soldier,robot:{0}", "soldier:{1},soldier:{2},soldier,robot"),
    ("skirmish", "soldier,soldier,scout", "soldier:{0},gunner"),
    ("fury", "rifle,axe:{0},pistol,tank", "rifle:{1},sword,tank:{2},cybertank"),
]


@pytest.mark.parametrize(("game", "red", "blue"), TABLES)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_spoken_label_is_read_back_as_its_toy(lang, game, red, blue):
    table = read_table(game, red.format(*TOYS[lang]), blue.format(*TOYS[lang]), lang)
    names, interpreter, sentence = (
        Names(lang, table),
        Interpreter(lang, table),
        parse(words(lang)["say"]["shoot"], lang),
    )
    for actor, target in ((a.id, b.id) for a in table.figures for b in table.figures if a.side != b.side):
        said = sentence.render({"actor": names.spoken_unit(actor), "target": names.spoken_unit(target)})
        for turn in SIDES:
            commands = interpreter.read(said, Context(turn=turn)).commands
            assert [(command.actor, command.target) for command in commands] == [(actor, target)], said
