from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from gamemaster.folders import LANGUAGES
from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.lm.bigrams import BigramModel
from gamemaster.hearing.lm.lexicon import pronunciations
from gamemaster.hearing.spelling import spelling_of
from gamemaster.house.armies import read_table
from gamemaster.language.context import Context, Reading
from gamemaster.language.interpreter import Interpreter
from gamemaster.language.requests import reading as requests
from gamemaster.language.sounds import likeness
from gamemaster.rules.catalogue import GAMES
from gamemaster.rules.commands import (
    AskAbout,
    AskReach,
    AskStatus,
    ChangeVoice,
    ChooseSide,
    Command,
    Correct,
    Enlist,
    GiveHeadStart,
    GoTo,
    HandOver,
    Heal,
    Move,
    Name,
    NamePlayer,
    NewGame,
    Pause,
    Ram,
    Rename,
    Resume,
    Roll,
    SetBedtime,
    SetGender,
    SetHealth,
    Shoot,
    SwitchDice,
    SwitchRule,
)
from gamemaster.rules.events.dialogue import Stage
from gamemaster.rules.fury.numbers import WEAPONS
from gamemaster.rules.fury.phases import PHASES
from gamemaster.rules.numbers import Numbers, Weapon
from gamemaster.rules.questions import Awaiting
from gamemaster.rules.table import Figure, Table
from tools.sentences import TOYS, interpreter

each_language = pytest.mark.parametrize("lang", LANGUAGES)
SHOT = Shoot("red.fighter1", "blue.fighter2")
RULES = [rule for game in GAMES.values() for rule in game.optional_rules]
SETUP = Context(stage="setup")


def every_kind_of_command(name):
    """At the Beast Fury table, each with a situation in which it can be said."""
    bare = "pass dispute next_round status phase still_to_act whose_turn options help why repeat undo redo allow"
    voices = ("slower", "faster", "louder", "quieter", "terse", "full", "effects_on", "effects_off")
    in_play = [
        *map(Command.of, f"{bare} wish hand_over reroll pause stop rematch new_game".split()),
        *(SHOT.turned_into(intent) for intent in ("shoot", "attack", "strike", "throw")),
        Shoot("red.tank", "blue.cybertank", option="real"),
        Shoot(target="blue.fighter2"),
        Ram("blue.cybertank", "red.tank"),
        Heal("red.fighter1", "red.tank"),
        *(Move("red.tank", option=option) for option in (None, "rolled", "straight", "rolled_straight")),
        *(GoTo(side=side, option=phase.name) for phase in PHASES for side in (None, "blue")),
        *(ChangeVoice(option=option) for option in voices),
        *(Command.of(intent, target="blue.fighter2") for intent in ("status", "reach", "revive", "remove")),
        *(AskReach(option=weapon) for weapon in WEAPONS),
        *(SwitchRule(name=rule, option=on) for rule in RULES for on in ("on", "off")),
        *(SwitchDice(side=side, option=on) for side in (None, "red") for on in ("on", "off")),
        *(SetGender(target="red.fighter1", option=gender) for gender in ("masculine", "feminine", "neuter")),
        *(GiveHeadStart(side="blue", option=option) for option in (None, "figure", "bonus")),
        GiveHeadStart(side="blue", option="rerolls", value=3),
        SetHealth(target="blue.cybertank", value=11),
        HandOver(side="blue"),
        AskAbout("headshot"),
        SetBedtime(value=15),
        NewGame(option="skirmish"),
    ]
    in_setup = [
        *map(Command.of, ("done", "start", "same_as_before")),
        ChooseSide(side="blue"),
        NamePlayer(name=name, side="blue"),
        *(Enlist(name=name, side="blue", option=role) for role in ("tank", "axe", "pistol+knife")),
    ]
    return [
        *((command, Context()) for command in in_play),
        *((command, SETUP) for command in in_setup),
        *((Command.of(answer), Context(awaiting="yes_no")) for answer in ("yes", "no")),
        *((Roll(value=value), Context(awaiting="die")) for value in (None, *range(1, 9))),
        (Rename("blue.fighter2", "Bo"), SETUP),
        (Name(target="blue.fighter2"), Context(awaiting="target")),
        (Name(name=name), replace(SETUP, awaiting="name")),
        (Correct(target="blue.fighter3"), Context(last=SHOT)),
        (Correct(actor="red.fighter3"), Context(last=SHOT)),
        (Correct(value=2), Context(last=Roll(value=3))),
        (Resume(), Context(stage="paused")),
    ]


@each_language
def test_every_intent_has_a_plain_sentence_that_reads_back(lang):
    reader = interpreter(lang, "fury")
    pairs = every_kind_of_command(TOYS[lang][0])
    assert {command.intent for command, _ in pairs} | requests.INTENTS == set(Command.by_tag)
    readings = {reader.say(command): (command, reader.read(reader.say(command), context)) for command, context in pairs}
    assert {text: found.commands for text, (command, found) in readings.items() if found.commands != (command,)} == {}


@each_language
@pytest.mark.parametrize(
    ("game", "army"),
    [
        ("skirmish", "soldier," * 12 + "sniper,scout,armoured,gunner,bazooka,robot"),
        ("skirmish", "soldier:{0},soldier:{1},soldier:{1},sniper:{2}"),
        ("fury", "axe,axe,rifle,pistol,tank,tank,cybertank"),
    ],
    ids=["no names", "namesakes", "several vehicles"],
)
def test_every_unit_can_be_told_from_the_others(lang, game, army):
    army = army.format(*TOYS[lang])
    red, blue = (
        [replace(figure, side=side, id=figure.id.replace("red", side)) for figure in _army(game, army, lang)]
        for side in ("red", "blue")
    )
    reader = Interpreter(lang, Table(game, (*red, *blue), numbers=GAMES[game].roster.numbers))
    for actor, target in zip(red + blue, blue + red, strict=True):
        shot = Shoot(actor.id, target.id)
        assert reader.read(reader.say(shot), Context()).commands == (shot,), reader.say(shot)


def _army(game, army, lang):
    kinds, _, names = zip(*(part.partition(":") for part in army.split(",")), strict=True)
    figures = read_table(game, ",".join(kinds), None, lang).army("red")
    return [replace(figure, name=name or None) for figure, name in zip(figures, names, strict=True)]


@pytest.mark.parametrize(
    ("lang", "actor", "target", "sentences"),
    [
        ("ru", "Баба Яга", "кенгуру", ["в кенгуру стреляет Баба Яга", "Ягой по кенгуру"]),
        ("ru", "R2", "Чебурашка", ["r2 стреляет в чебурашку"]),
        ("ru", "слон", "медведь", ["слоник стреляет в мишку", "медвежонка атакует слонёнок"]),
        ("ko", "티라노 3호", "R2", ["티라노 3호가 R2를 쏜다", "티라노가 r2 쏴"]),
        ("ko", "거북이", "강아지", ["거북이 멍멍이 쏴", "거북이가 강아지한테 빵야"]),
        ("en", "Buzz Lightyear", "Mr. Pass", ["buzz shoots mr pass", "Buzz Lightyear's gonna shoot Mr. Pass"]),
        ("en", 'a" | b: (c', "%declare ~", ["a b c shoots declare"]),
    ],
)
def test_toys_answer_to_awkward_names_and_nicknames(lang, actor, target, sentences):
    toys = (Figure("red.soldier1", "red", "soldier", 1, actor), Figure("blue.soldier1", "blue", "soldier", 1, target))
    reader = Interpreter(lang, Table("skirmish", toys))
    for sentence in sentences:
        assert reader.read(sentence, Context()).commands == (Shoot("red.soldier1", "blue.soldier1"),)


@pytest.mark.parametrize(
    ("lang", "player", "sentence"),
    [
        ("ko", "민준", "민준이 일 번 살아 있어"),
        ("ru", "Миша", "что с Мишиным первым"),
        ("en", "Sam", "how is Sam's number one"),
    ],
)
def test_a_player_s_name_gives_the_side(lang, player, sentence):
    reader = Interpreter(lang, replace(interpreter(lang).table, players={"red": player}))
    assert reader.read(sentence, Context()).commands == (AskStatus(target="red.soldier1"),)


@pytest.mark.parametrize(
    ("lang", "name", "sentence"),
    [
        ("ko", "석궁", "석궁이 사자를 쏜다"),
        ("ru", "арбалет", "стреляю арбалетом во льва"),
        ("en", None, "the long bow shoots the lion"),
    ],
)
def test_a_family_s_own_weapon_can_be_spoken(lang, name, sentence):
    table = interpreter(lang, "fury").table
    numbers = Numbers(weapons=WEAPONS | {"long_bow": Weapon(2, 6, {lang: name} if name else {})})
    armed = replace(table.figures[0], weapons=("long_bow",))
    reader = Interpreter(lang, replace(table, numbers=numbers, figures=(armed, *table.figures[1:])))
    assert reader.read(sentence, Context()).commands == (Shoot(armed.id, "blue.fighter3"),)
    for command, context in [
        (AskReach(option="long_bow"), Context()),
        (Enlist(name=TOYS[lang][0], option="long_bow"), SETUP),
    ]:
        assert reader.read(reader.say(command), context).commands == (command,)


@pytest.mark.parametrize(
    ("lang", "start", "open_end", "rest"),
    [
        ("ko", "공룡이", "공룡이 오리를 쏘고", "오리를 쏜다"),
        ("ru", "динозавр", "динозавр стреляет в утку и", "стреляет в утку"),
        ("en", "the dinosaur", "the dinosaur shoots the duck and", "shoots the duck"),
    ],
)
def test_a_listener_is_told_when_to_wait_for_more(lang, start, open_end, rest):
    read = interpreter(lang).read
    assert read(start, Context()) == Reading(fragment=True)
    assert [read(text, Context()).whole for text in (rest, open_end, f"{start} {rest}")] == [False, False, True]


@pytest.mark.parametrize(
    ("lang", "text", "index", "unit", "swapped"),
    [
        ("ko", "공룡이 오리를 쏜다", 0, "red.soldier2", "토끼가 오리를 쏜다"),
        ("ko", "음, 곰으로 오리한테 발사", 1, "blue.robot", "음, 곰으로 로봇한테 발사"),
        ("ko", "빨강 1번이 파랑 2번을 쏴", 1, "blue.soldier1", "빨강 1번이 파랑 일 번을 쏴"),
        ("ru", "Динозавр стреляет в утку!", 1, "blue.soldier3", "Динозавр стреляет во льва!"),
        ("ru", "кошкой по утке", 0, "red.soldier3", "ежом по утке"),
        ("ru", "кошкой по утке", 1, "blue.soldier3", "кошкой по льву"),
        ("ru", "первый стреляет во второго", 1, "blue.soldier3", "первый стреляет в третьего синего"),
        ("en", "the bear shoots the duck", 1, "blue.robot", "the bear shoots the robot"),
    ],
)
def test_one_unit_is_swapped_for_another_in_the_same_case(lang, text, index, unit, swapped):
    reader = interpreter(lang)
    assert reader.swap(text, reader.mentions(text)[index], unit) == swapped


def test_a_mention_lists_every_unit_that_answers_to_it():
    first, second = interpreter("en").mentions("number two shoots the duck")
    assert (first.span, first.units) == ((0, 10), ("red.soldier2", "blue.soldier2"))
    assert second.units == ("blue.soldier2",)


@each_language
def test_a_recogniser_listens_for_what_the_situation_allows(lang):
    reader = interpreter(lang)
    shot, die, go_on = map(reader.say, (Shoot("red.sniper", "blue.robot"), Roll(value=4), Resume()))
    usual, at_die, paused = map(reader.phrases, (Context(), Context(awaiting="die"), Context(stage="paused")))
    assert shot in usual and die not in usual and len(usual) < 4000
    assert shot in at_die and die in at_die
    assert go_on in paused and shot not in paused
    assert all(reader.read(phrase, Context(stage="paused")).commands for phrase in paused)
    odds = BigramModel(Expectation(reader, Context(), spelling_of(lang)).repertoire, spelling_of(lang))
    assert all(odds.knows(word) for phrase in usual for word in spelling_of(lang).words(phrase))


def test_a_rare_wording_is_understood_but_not_listened_for():
    reader = interpreter("en")
    assert reader.read("intermission", Context()).commands == (Pause(),)
    assert "intermission" in pronunciations(spelling_of("en"))
    assert "intermission" not in reader.phrases(Context())


@each_language
def test_any_text_gives_a_reading(lang):
    words = sorted(
        {word for phrase in interpreter(lang, "fury").phrases(Context(awaiting="die")) for word in phrase.split()}
    )
    likely = st.sampled_from(words) | st.sampled_from([*TOYS[lang], "1", "9" * 50])
    contexts = st.builds(
        Context,
        stage=st.sampled_from(get_args(Stage)),
        awaiting=st.sampled_from((None, *get_args(Awaiting))),
        last=st.sampled_from([None, SHOT, Move(), Roll(value=2)]),
    )

    @seed(1)
    @settings(max_examples=150, deadline=None, database=None)
    @given(st.text() | st.lists(likely, max_size=7).map(" ".join), contexts)
    def check(text, context):
        reader = interpreter(lang, "fury")
        units = {figure.id for figure in reader.table.figures} | {None}
        for command in reader.read(text, context).commands:
            assert {command.actor, command.target} <= units
        assert all(0 <= mention.start < mention.end <= len(text) for mention in reader.mentions(text))

    check()


@each_language
def test_an_overlong_sentence_is_talk(lang):
    reader = interpreter(lang)
    assert reader.read(f"{reader.say(Command.of('undo'))} " * 1000, Context()) == Reading()


@pytest.mark.parametrize(
    ("lang", "alike", "unlike"),
    [
        ("en", ["cat bat", "bear bare", "duck buck", "Kitty kiddy"], ["tiger turtle", "wolf fox", "lion rhino"]),
        ("ko", ["개구리 너구리", "오리 우리", "개 게"], ["호랑이 거북이", "토끼 코끼리", "곰 공룡"]),
        (
            "ru",
            ["мышка мишка", "кот кит", "кошка мошка", "ёж еж", "заяц зайка"],
            ["волк лев", "тигр пингвин", "лиса лягушка"],
        ),
    ],
)
def test_names_that_a_listener_would_mix_up_score_high(lang, alike, unlike):
    scores = {pair: likeness(lang, *pair.split()) for pair in alike + unlike}
    assert [pair for pair, score in scores.items() if score >= 0.7] == alike, scores
