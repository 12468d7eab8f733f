"""Russian number words in any gender and case, and the form of the noun after them."""

from functools import lru_cache

from num2words import num2words

from gamemaster.morphology import Gender
from gamemaster.morphology.ru.declension import CASES
from gamemaster.morphology.ru.dictionary import GENDER_TAGS, analyses

_NUM2WORDS_CASES = dict(zip(CASES, "ngdaip", strict=True))


def number(value: int, gender: Gender = "masculine", case: str = "nomn") -> str:
    """In words, from 0 to 999: «две», «одну», «двадцати двух»."""
    if not 0 <= value <= 999:
        return str(value)
    return num2words(value, lang="ru", gender=gender, case=_NUM2WORDS_CASES[case], animate=False)


def ordinal(value: int, gender: Gender = "masculine") -> str:
    """«третий», «двадцать первая»; `decline` gives its other cases."""
    return num2words(value, lang="ru", to="ordinal", gender=gender) if 0 < value < 100 else str(value)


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
