"""Word forms, against forms written out here."""

import pytest

from gamemaster.morphology import transliteration_of
from gamemaster.morphology.en import numbers as en_numbers
from gamemaster.morphology.en.articles import with_article
from gamemaster.morphology.ko import numbers as ko_numbers
from gamemaster.morphology.ko.particles import with_particle
from gamemaster.morphology.ru import numbers as ru_numbers
from gamemaster.morphology.ru.declension import CASES, decline, gender_of, is_animate, is_plural
from gamemaster.morphology.ru.prepositions import with_preposition

RUSSIAN = {
    "лев": ("masculine", "льва, льву, льва, львом, льве"),
    "горилла": ("feminine", "гориллы, горилле, гориллу, гориллой, горилле"),
    "кенгуру": ("masculine", "кенгуру, кенгуру, кенгуру, кенгуру, кенгуру"),
    "Чебурашка": ("masculine", "Чебурашки, Чебурашке, Чебурашку, Чебурашкой, Чебурашке"),
    "Баба Яга": ("feminine", "Бабы Яги, Бабе Яге, Бабу Ягу, Бабой Ягой, Бабе Яге"),
    "Пушок": ("masculine", "Пушка, Пушку, Пушка, Пушком, Пушке"),
    "мышь": ("feminine", "мыши, мыши, мышь, мышью, мыши"),
    "Дракоша": ("masculine", "Дракоши, Дракоше, Дракошу, Дракошей, Дракоше"),
    "солнышко": ("neuter", "солнышка, солнышку, солнышко, солнышком, солнышке"),
    "трактор": ("masculine", "трактора, трактору, трактор, трактором, тракторе"),
    "белый мишка": ("masculine", "белого мишки, белому мишке, белого мишку, белым мишкой, белом мишке"),
    "Кот в сапогах": ("masculine", "Кота в сапогах, Коту в сапогах, Кота в сапогах, Котом в сапогах, Коте в сапогах"),
    "Жар-птица": ("feminine", "Жар-птицы, Жар-птице, Жар-птицу, Жар-птицей, Жар-птице"),
    "Винни-Пух": ("masculine", "Винни-Пуха, Винни-Пуху, Винни-Пуха, Винни-Пухом, Винни-Пухе"),
    "Скай": ("feminine", "Скай, Скай, Скай, Скай, Скай"),
    "Губка Боб": ("masculine", "Губки Боба, Губке Бобу, Губку Боба, Губкой Бобом, Губке Бобе"),
    "Леди Баг": ("feminine", "Леди Баг, Леди Баг, Леди Баг, Леди Баг, Леди Баг"),
    "Человек-паук": ("masculine", "Человека-паука, Человеку-пауку, Человека-паука, Человеком-пауком, Человеке-пауке"),
    "Очень злой кот": (
        "masculine",
        "Очень злого кота, Очень злому коту, Очень злого кота, Очень злым котом, Очень злом коте",
    ),
    "Санёк": ("masculine", "Санька, Саньку, Санька, Саньком, Саньке"),
    "Шрек": ("masculine", "Шрека, Шреку, Шрека, Шреком, Шреке"),
    "орёл": ("masculine", "орла, орлу, орла, орлом, орле"),
    "Лаки": ("masculine", "Лаки, Лаки, Лаки, Лаки, Лаки"),
    "Смешарики": ("masculine", "Смешариков, Смешарикам, Смешариков, Смешариками, Смешариках"),
    "Три кота": ("masculine", "Трёх котов, Трём котам, Трёх котов, Тремя котами, Трёх котах"),
    "мама и папа": ("feminine", "мамы и папы, маме и папе, маму и папу, мамой и папой, маме и папе"),
    "R2": ("masculine", "R2, R2, R2, R2, R2"),
}


@pytest.mark.parametrize("name", RUSSIAN)
def test_russian_names_decline(name):
    forms = ", ".join(decline(name, case, animate=is_animate(name)) for case in CASES[1:])
    assert (gender_of(name), forms) == RUSSIAN[name]


def test_a_name_stands_for_one_or_for_several():
    several = ["Дети", "Фиксики", "Барбоскины", "Ножницы", "мама и папа", "Маша с папой", "Три кота", "злые волки"]
    one = ["Лаки", "Рокки", "Микки Маус", "Робокар Поли", "Хаги Ваги", "пони", "Кот с усами", "Король джунглей", "R2"]
    assert [name for name in several + one if is_plural(name)] == several


def test_a_korean_child_or_toy_is_called_with_a_particle_and_a_grown_up_without():
    names = ["서준", "타요", "엄마", "외삼촌", "빨간 팀", "R2"]
    assert [with_particle(name, "아/야") for name in names] == ["서준아", "타요야", "엄마", "외삼촌", "빨간 팀", "R2"]


def test_a_girl_whose_name_ends_in_a_consonant_does_not_decline():
    assert [decline("Рекс", "accs", gender) for gender in ("masculine", "feminine")] == ["Рекса", "Рекс"]


def test_russian_numbers_agree():
    assert [ru_numbers.counted(value, "жизнь") for value in (1, 2, 5, 11, 22)] == [
        "одна жизнь", "две жизни", "пять жизней", "одиннадцать жизней", "двадцать две жизни",
    ]  # fmt: skip
    assert [ru_numbers.counted(value, "корпус") for value in (1, 3, 5)] == [
        "один корпус",
        "три корпуса",
        "пять корпусов",
    ]
    assert [ru_numbers.counted(1, noun) for noun in ("минуту", "жизнь+", "очко")] == [
        "одну минуту",
        "одну жизнь",
        "одно очко",
    ]
    assert (ru_numbers.number(48, case="gent"), ru_numbers.ordinal(23, "feminine")) == (
        "сорока восьми",
        "двадцать третья",
    )


def test_russian_prepositions_gain_a_vowel():
    pairs = [("в", "льва"), ("в", "волка"), ("в", "второго"), ("с", "слоном"), ("с", "совой"), ("о", "утке")]
    assert [with_preposition(*pair) for pair in pairs] == [
        "во льва", "в волка", "во второго", "со слоном", "с совой", "об утке",
    ]  # fmt: skip


def test_korean_particles_follow_the_last_sound():
    names = ["곰", "사자", "R2", "R1", "티라노 3호", "티라노 3", "Tom", "Rex", "ABC", "XL", "robot", "곰!"]
    assert [with_particle(name, "이/가") for name in names] == [
        "곰이", "사자가", "R2가", "R1이", "티라노 3호가", "티라노 3이",
        "Tom이", "Rex가", "ABC가", "XL이", "robot이", "곰!이",
    ]  # fmt: skip
    assert [with_particle(name, "로/으로") for name in ("검", "칼", "도끼")] == ["검으로", "칼로", "도끼로"]


def test_a_korean_counter_picks_its_numbers():
    pairs = [(2, "번"), (3, "칸"), (20, "개"), (21, "개"), (3, "점"), (15, "분"), (120, "분")]
    assert [ko_numbers.counted(*pair) for pair in pairs] == [
        "두 번",
        "세 칸",
        "스무 개",
        "스물한 개",
        "삼 점",
        "십오 분",
        "백이십 분",
    ]


def test_english_numbers_and_articles():
    assert (en_numbers.number(121), en_numbers.ordinal(20), en_numbers.ordinal(22)) == (
        "one hundred and twenty-one",
        "twentieth",
        "twenty-second",
    )
    assert [with_article(word) for word in ("axe", "one", "eight")] == ["an axe", "a one", "an eight"]


def test_a_name_is_respelled_for_another_script():
    assert [transliteration_of(lang).respell("호랑이") for lang in ("ko", "ru", "en")] == [
        "호랑이",
        "Хорани",
        "Horangi",
    ]
    assert [transliteration_of(lang).respell("лиса R2") for lang in ("ko", "ru", "en")] == [
        "리사 R2",
        "лиса R2",
        "Lisa R2",
    ]
