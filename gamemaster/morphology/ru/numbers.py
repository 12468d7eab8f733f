"""Russian number words in any gender and case, and the form of the noun after them."""

from functools import lru_cache

from gamemaster.morphology import Gender
from gamemaster.morphology.ru.agreement import agree
from gamemaster.morphology.ru.declension import CASES
from gamemaster.morphology.ru.dictionary import GENDER_TAGS, analyses

_SMALL = (
    "ноль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать четырнадцать "
    "пятнадцать шестнадцать семнадцать восемнадцать девятнадцать"
)
_TENS = "двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто"
_HUNDREDS = "сто двести триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот"
_ORDINALS = (
    "первый второй третий четвёртый пятый шестой седьмой восьмой девятый десятый одиннадцатый двенадцатый "
    "тринадцатый четырнадцатый пятнадцатый шестнадцатый семнадцатый восемнадцатый девятнадцатый"
)
_ORDINAL_TENS = "двадцатый тридцатый сороковой пятидесятый шестидесятый семидесятый восьмидесятый девяностый"


def number(value: int, gender: Gender = "masculine", case: str = "nomn") -> str:
    """In words, from 0 to 999: «две», «одну», «двадцати двух»."""
    if not 0 <= value <= 999:
        return str(value)
    hundreds, rest = divmod(value, 100)
    words = [_HUNDREDS.split()[hundreds - 1]] if hundreds else []
    if rest >= 20:
        words.append(_TENS.split()[rest // 10 - 2])
        rest %= 10
    if rest or not words:
        words.append(_SMALL.split()[rest])
    return " ".join(_number_word(word, gender, case) for word in words)


def _number_word(word: str, gender: Gender, case: str) -> str:
    if word == "один":
        forms = {
            "masculine": "один одного одному один одним одном",
            "feminine": "одна одной одной одну одной одной",
            "neuter": "одно одного одному одно одним одном",
        }
        return forms[gender].split()[CASES.index(case)]
    if case in ("nomn", "accs"):
        return "две" if word == "два" and gender == "feminine" else word
    parses = [parse for parse in analyses(word) if "nomn" in parse.tag]
    return next((parse for parse in parses if parse.tag.POS == "NUMR"), parses[0]).inflect({case}).word


def ordinal(value: int, gender: Gender = "masculine") -> str:
    """«третий», «двадцать первая»; `decline` gives its other cases."""
    if not 0 < value < 100:
        return str(value)
    if value > 20 and value % 10:
        return f"{number(value - value % 10)} {ordinal(value % 10, gender)}"
    word = _ORDINALS.split()[value - 1] if value < 20 else _ORDINAL_TENS.split()[value // 10 - 2]
    return agree(word, gender)


@lru_cache(maxsize=2048)
def counted(value: int, noun: str) -> str:
    """A number with a thing, given in the nominative or accusative singular: «одну жизнь», «две жизни».

    A noun whose two cases look alike is taken as nominative, unless it ends in "+": «жизнь+».
    """
    word = noun.removesuffix("+")
    cases = ("accs",) if word != noun else ("nomn", "accs")
    parses = [parse for case in cases for parse in analyses(word) if {"NOUN", "sing", case} in parse.tag]
    if not parses:
        raise ValueError(noun)
    parse = parses[0]
    gender: Gender = next((gender for gender, tag in GENDER_TAGS.items() if tag == parse.tag.gender), "masculine")
    form = parse.inflect({"gent", ("sing", "sing", "plur")[plural_form(value)]})
    if plural_form(value) and form:
        word = "раз" if form.word == "разов" else form.word
    return f"{number(value, gender, parse.tag.case)} {word}"


def plural_form(value: int) -> int:
    """Which of a noun's three forms follows the number: 0 (одна жизнь), 1 (две жизни) or 2 (пять жизней)."""
    if 11 <= value % 100 <= 14:
        return 2
    return 0 if value % 10 == 1 else 1 if 2 <= value % 10 <= 4 else 2
