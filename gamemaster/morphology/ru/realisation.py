"""Russian in a line: a case for a name, a word that agrees with it, or a noun after a number."""

import re
from collections.abc import Sequence

from gamemaster.morphology import Gender, Noun
from gamemaster.morphology.lists import listed
from gamemaster.morphology.ru import numbers
from gamemaster.morphology.ru.agreement import agreeing, with_plural_verbs
from gamemaster.morphology.ru.declension import CASES, decline, gender_of, is_animate, is_plural
from gamemaster.morphology.ru.prepositions import with_preposition

_ORDER: tuple[Gender, ...] = ("masculine", "feminine", "neuter")


def _gender(noun: Noun) -> Gender:
    return noun.gender or gender_of(noun.text)


def _animate(noun: Noun) -> bool:
    return is_animate(noun.text) if noun.animate is None else noun.animate


def _plural(nouns: Sequence[Noun], either: bool) -> bool:
    return nouns[0].plural or (len(nouns) > 1 and not either) or is_plural(nouns[0].text)


def label(noun: Noun, number: int | None, colour: str | None, spoken: bool) -> Noun:
    if number is None and colour is None:
        return noun
    gender = _gender(noun)
    plural = _plural([noun], either=False)
    *tens, ordinal = numbers.ordinal(number).split() if number else [""]
    adjectives = [agreeing(word, gender, plural) if word.isalpha() else word for word in (ordinal, colour) if word]
    return Noun(" ".join((*tens, *adjectives, noun.text)), gender, _animate(noun), plural)


def nouns(nouns: Sequence[Noun], either: bool, form: str | None) -> str:
    if form is None:
        return listed([noun.text for noun in nouns], "или" if either else "и")
    if form in CASES:
        words = [decline(noun.text, form, _gender(noun), _animate(noun)) for noun in nouns]
        return listed(words, "или" if either else "и")
    plural = _plural(nouns, either)
    if "|" not in form:
        return agreeing(form, _gender(nouns[0]), plural)
    # Masculine, feminine, neuter, plural; a missing form is the masculine one.
    forms = form.split("|")
    at = 3 if plural else _ORDER.index(_gender(nouns[0]))
    return forms[at] if at < len(forms) else forms[0]


def predicate(nouns: Sequence[Noun], either: bool, form: str | None, after: str) -> str:
    return with_plural_verbs(after) if form not in CASES[1:] and _plural(nouns, either) else after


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
