"""Whatever a toy or a player is called, the name works."""

from dataclasses import replace

import pytest

from gamemaster.folders import LANGUAGES
from gamemaster.house.armies import read_table
from gamemaster.language.context import Context
from gamemaster.language.interpreter import Interpreter
from gamemaster.morphology import inflection_of
from gamemaster.rules.commands import Move, Name, Shoot
from tools.sentences import TOYS

AWKWARD = {
    "ko": "말 배 게 양 소 개 닭 용 새 곰이 달 별 해 눈 손 발 불 차 공 집 방 입 꿈 나 너 자 어 아 이 가 도 "
    "은 를 한테 안 못 다 엄마 아빠 할머니 형 누나 동생 아기 친구 하나 둘 빵 총 칼 탕 발사 공격 이동 취소 "
    "패스 차례 머리 꼬리 번개 포니 토토로 대장 빨강 파랑이 로봇 탱크 아니 그만 쏴 왜 또 사랑해 버스 앞으로",
    "ru": "Бой кот кошка папа мама бабушка брат Огонь Удар Выстрел Пас Стоп Пауза Ход Шаг Кубик Бах Пух Бум Топ "
    "Марш Мастер Алиса Дружок Малыш Красный Первый Робот Танк Пуля Пушка Молния Хвост Мяч Сон Автобус Цель "
    "Так Да Нет Ну Три Рыжий Враг",
    "en": "Will May Hope Dad Mum Granny Buddy Baby Captain Red Blue One Six Bang Boom Pow Shoot Fire Dash Rush Hop "
    "Chase Duck Go Back Pass Pause Stop Undo Help Rocket Hammer Tank Robot Rock Ball Lightning So Well No Yes "
    "The At Is Who Turn It Can",
}


def table(lang, red, blue):
    return Interpreter(lang, read_table("skirmish", f"soldier:{red}", f"soldier:{blue}", lang))


def misread(lang, name):
    friend, foe = TOYS[lang][0], TOYS[lang][3]
    both = table(lang, f"{friend},soldier:{name}", f"{foe},soldier:{TOYS[lang][5]}")
    own, other = "red.soldier2", "blue.soldier1"
    moments = [
        (Shoot(own, other), Context()),
        (Shoot(other, own), Context(turn="blue")),
        (Move(own), Context()),
        (Shoot("red.soldier1", other), Context()),  # the name takes no other sentence over
        (Move("red.soldier1"), Context()),
    ]
    said = [(both.say(command), context, command) for command, context in moments]
    said.append((name, Context(awaiting="actor", partial=Shoot(None, other)), Name(target=own)))
    aiming = Context(turn="blue", awaiting="target", partial=Shoot(other))
    said.append((inflection_of(lang).in_role(name, "at", None), aiming, Name(target=own)))
    found = [(text, both.read(text, context).commands, command) for text, context, command in said]
    return [f"{name}: {text}: {commands}" for text, commands, command in found if commands != (command,)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_name_wins_over_a_word_of_the_grammar(lang):
    assert [miss for name in AWKWARD[lang].split() for miss in misread(lang, name)] == []


@pytest.mark.parametrize(
    ("lang", "red", "blue", "text", "meant"),
    [
        ("en", "Rex,soldier:Will", "Elsa", "Rex will shoot Elsa", ("red.soldier1", "blue.soldier1")),
        ("en", "Rex,soldier:Will", "Elsa", "Will will shoot Elsa", ("red.soldier2", "blue.soldier1")),
        ("en", "Rex,soldier:Will", "Elsa", "I will shoot Elsa", (None, "blue.soldier1")),
        ("en", "Rex,soldier:Will", "Elsa", "will you shoot Elsa", None),
        ("en", "Rex", "Will", "Rex will shoot", ("red.soldier1", None)),
        ("en", "bear", "Mr Bear", "the bear shoots Mr Bear", ("red.soldier1", "blue.soldier1")),
        ("en", "Mr Bear", "bear", "Mr Bear shoots the bear", ("red.soldier1", "blue.soldier1")),
        ("ru", "волк", "Очень злой волк", "волк бьёт очень злого волка", ("red.soldier1", "blue.soldier1")),
        ("ru", "Очень злой волк", "волк", "очень злой волк стреляет в волка", ("red.soldier1", "blue.soldier1")),
        ("ru", "утка", "мышь", "уточка палит в мышку", ("red.soldier1", "blue.soldier1")),
        ("ru", "кот", "Губка Боб", "кошка палит в Губку Боб", ("red.soldier1", "blue.soldier1")),
        ("ru", "кот", "Губка Боб", "котик палит в Губка Боба", ("red.soldier1", "blue.soldier1")),
        ("ru", "кот", "Человек-паук", "кот палит в Человек-паука", ("red.soldier1", "blue.soldier1")),
        ("ko", "공룡,soldier:엄마", "엄마 공룡", "공룡이 엄마 공룡을 쏴", ("red.soldier1", "blue.soldier1")),
        ("ko", "엄마 공룡", "공룡", "엄마 공룡이 공룡 쏴", ("red.soldier1", "blue.soldier1")),
        ("ko", "곰,soldier:게", "토끼", "곰이 토끼 쏠 게", ("red.soldier1", "blue.soldier1")),
        ("ko", "곰", "토끼,soldier:배", "곰이 토끼 배를 때려", ("red.soldier1", "blue.soldier1")),
    ],
)
def test_names_beside_the_words_that_they_hold(lang, red, blue, text, meant):
    assert table(lang, red, blue).read(text, Context()).commands == ((Shoot(*meant),) if meant else ())


@pytest.mark.parametrize(
    ("lang", "player", "text"),
    [
        ("en", "Dad", "Dad's sniper moves"),
        ("en", "dad", "daddy's sniper moves"),
        ("en", "Tom", "Tom's sniper moves"),
        ("ru", "папа", "папин снайпер двигается"),
        ("ru", "мама", "снайпер мамы двигается"),
        ("ru", "Андрей", "Андреев снайпер двигается"),
        ("ru", "Тимур", "снайпер Тимура двигается"),
        ("ko", "서준", "서준이 저격병 이동"),
        ("ko", "엄마", "엄마 저격병이 이동"),
        ("ko", "엄마", "엄마 편 저격병 이동"),
        ("ko", "아빠", "아빠 거 저격병 이동"),
        ("ko", "서준", "서준이네 저격병 이동"),
    ],
)
def test_a_player_stands_for_a_side(lang, player, text):
    seated = replace(read_table("skirmish", "soldier,sniper", "soldier,sniper", lang), players={"blue": player})
    assert Interpreter(lang, seated).read(text, Context()).commands == (Move("blue.sniper"),)
