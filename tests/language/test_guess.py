"""The actor and target that are proposed for a sentence which the grammar cannot read."""

import pytest

from gamemaster.language.actions import guess
from gamemaster.language.context import Context
from gamemaster.language.parsing.lexer import Lexer
from gamemaster.language.parsing.lexicon import names_at
from gamemaster.language.parsing.sentence import Scene, parse
from gamemaster.language.parsing.text import prepare
from gamemaster.language.reader import play_rules
from gamemaster.morphology import inflection_of
from gamemaster.rules.commands import Move, Shoot
from tools.sentences import interpreter, situation

BEAR, FROG = "red.soldier3", "blue.soldier1"


def guessed(lang, intent, text, context):
    table = interpreter(lang).table
    scene = Scene(table, context, inflection_of(lang))
    tokens = Lexer(lang, names_at(lang, table), prepare(text)).tokens(play_rules(scene))
    return guess(intent, parse(tokens, table), scene)


@pytest.mark.parametrize(
    ("lang", "text", "meant"),
    [
        ("en", "I want the bear to boop that frog because the duck is too far", Shoot(BEAR, FROG)),
        ("en", "the frog boops the bear", Shoot(FROG, BEAR)),
        ("en", "the frog dives nose first into the bear", Shoot(FROG, BEAR)),
        ("en", "boop the frog", Shoot(None, FROG)),
        ("en", "the bear wiggles along to the frog", Move(BEAR)),
        ("ru", "ёж разбирается с лягушкой", Shoot(BEAR, FROG)),
        ("ru", "лягушку съедает ёж", Shoot(BEAR, FROG)),
        ("ko", "개구리를 곰이 꿀꺽 삼켜", Shoot(BEAR, FROG)),
    ],
)
def test_roles_come_from_marks_order_and_sides(lang, text, meant):
    assert guessed(lang, meant.intent, text, Context()) == (meant,)


def test_the_toy_in_the_middle_of_its_turn_goes_on():
    assert guessed("en", "shoot", "boop the frog", situation([f"last=move,{BEAR}"])) == (Shoot(BEAR, FROG),)


@pytest.mark.parametrize("text", ["boop it all over", "the bear boops the rabbit"])
def test_nothing_is_guessed_of_nobody_or_between_friends(text):
    assert guessed("en", "shoot", text, Context()) == ()
