import random

import pytest

from gamemaster.folders import LANGUAGES
from gamemaster.house.armies import read_table, written
from gamemaster.language.sounds import likeness
from gamemaster.messages import UserError


def test_ids_follow_the_order_given_and_typing_is_forgiven():
    table = read_table("skirmish", " Soldier : Big  Bear ,SNIPER,soldier,", "armored", "en")
    assert [(figure.id, figure.name) for figure in table.figures] == [
        ("red.soldier1", "Big Bear"), ("red.sniper", None), ("red.soldier2", None), ("blue.armoured", None),
    ]  # fmt: skip
    assert table.rules == ()


@pytest.mark.parametrize(
    "army",
    [
        "Machine Gun + knife:big bear, axe:곰, tank",
        "machinegun＋knife：big bear，axe：곰、tank",
        "machinegun+knife:big bear; axe:곰; tank",
        "\r\n  machinegun+knife:big bear\r\n\r\n  axe:곰\r\n  tank\r\n",
        "machinegun+knife: big bear axe:곰, tank",
    ],
)
def test_no_figure_is_lost_to_other_punctuation(army):
    table = read_table("fury", army, None, "en", ["Last Stand"])
    assert list(map(written, table.army("red"))) == ["machinegun+knife:big bear", "axe:곰", "tank"]
    assert table.rules == ("last-stand",)


@pytest.mark.parametrize("name", ["big robot", "Tom; Jerry", "agent x:7"])
def test_a_name_may_hold_a_kind_or_punctuation(name):
    assert [figure.name for figure in read_table("skirmish", f"soldier:{name}", None, "en").army("red")] == [name]


@pytest.mark.parametrize(
    ("game", "army", "cure"),
    [
        ("skirmish", "wizard", "soldier, sniper, scout"),
        ("skirmish", "sniper+scout", "Choose from"),
        ("skirmish", "sniper,sniper", "one specialist"),
        ("skirmish", "soldier:Cat,scout:cat", "another name"),
        ("skirmish", "soldier:???", "letters or digits"),
        ("skirmish", "soldier:" + "a" * 41, "at most 40"),
        ("skirmish", "soldier," * 10_000, "at most 20"),
        ("skirmish", "", "at least one"),
        ("fury", "pistol knife:bear", "Choose from"),
        ("fury", "laser", "pistol, carbine"),
        ("fury", "pistol+rifle", "one gun .pistol, carbine"),
        ("fury", "axe+knife", "one hand weapon"),
        ("fury", "tank", "at least one"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_army_is_refused_with_its_cure(game, army, cure):
    with pytest.raises(UserError, match=cure):
        read_table(game, army, None, "en")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", ["skirmish", "fury"])
def test_default_call_signs_sound_unlike_each_other(lang, game):
    names = [figure.name for figure in read_table(game, None, None, lang).figures if figure.name]
    assert max(likeness(lang, a, b) for a in names for b in names if a != b) < 0.7


def test_fuzzed_armies_give_a_table_or_a_one_line_error():
    rng = random.Random(2)
    pieces = [
        "soldier",
        "sniper",
        "axe",
        "pistol",
        "tank",
        ",",
        ",",
        ":",
        "+",
        " ",
        "\n",
        "{0}",
        "곰",
        "ё",
        "\udcff",
        "\0",
    ]
    for _ in range(2000):
        army = "".join(rng.choices(pieces, k=rng.randint(0, 9)))
        try:
            assert read_table(rng.choice(["skirmish", "fury"]), army, None, "ko").army("red")
        except UserError as error:
            assert all(error.text(lang).isprintable() for lang in LANGUAGES)
