"""Russian in a line: a case for a name, a word that agrees with it, or a noun after a number."""

import re
from collections.abc import Sequence

from gamemaster.morphology import Gender, Noun
from gamemaster.morphology.lists import listed
from gamemaster.morphology.ru import numbers
from gamemaster.morphology.ru.agreement import agree, agreeing
from gamemaster.morphology.ru.declension import CASES, decline, gender_of, is_animate
from gamemaster.morphology.ru.prepositions import with_preposition

_ORDER: tuple[Gender, ...] = ("masculine", "feminine", "neuter")


def _gender(noun: Noun) -> Gender:
    return noun.gender or gender_of(noun.text)


def _animate(noun: Noun) -> bool:
    return is_animate(noun.text) if noun.animate is None else noun.animate


def label(noun: Noun, number: int | None, colour: str | None, spoken: bool) -> Noun:
    if number is None and colour is None:
        return noun
    gender = _gender(noun)
    words = (number and numbers.ordinal(number, gender), colour and agree(colour, gender), noun.text)
    return Noun(" ".join(word for word in words if word), gender, _animate(noun))


def nouns(nouns: Sequence[Noun], either: bool, form: str | None) -> str:
    if form is None:
        return listed([noun.text for noun in nouns], "или" if either else "и")
    if form in CASES:
        words = [decline(noun.text, form, _gender(noun), _animate(noun)) for noun in nouns]
        return listed(words, "или" if either else "и")
    plural = nouns[0].plural or (len(nouns) > 1 and not either)
    if "|" not in form:
        return agreeing(form, _gender(nouns[0]), plural)
    # Masculine, feminine, neuter, plural; a missing form is the masculine one.
    forms = form.split("|")
    at = 3 if plural else _ORDER.index(_gender(nouns[0]))
    return forms[at] if at < len(forms) else forms[0]


def number(value: int, form: str | None) -> str:
    if form is None:
        return numbers.number(value)
    if form == "ordinal":
        return numbers.ordinal(value)
    return numbers.number(value, case=form) if form in CASES else numbers.counted(value, form)


def join(before: str, word: str, after: str) -> tuple[str, str, str]:
    def fitted(match: re.Match[str]) -> str:
        return with_preposition(match[1], word).split()[0] + " "

    return re.sub(r"(?<![\w-])([вскоВСКО]) $", fitted, before), word, after
