"""Russian in a line: a case for a name, a word that agrees with it, or a noun after a number."""

import re
from collections.abc import Sequence

from gamemaster.language.forms import ru
from gamemaster.narration.tongues import Noun, listed
from gamemaster.rules.table import Gender

_ORDER: tuple[Gender, ...] = ("masculine", "feminine", "neuter")


def _gender(noun: Noun) -> Gender:
    return noun.gender or ru.gender_of(noun.text)


def _animate(noun: Noun) -> bool:
    return ru.is_animate(noun.text) if noun.animate is None else noun.animate


def label(noun: Noun, number: int | None, colour: str | None, spoken: bool) -> Noun:
    if number is None and colour is None:
        return noun
    gender = _gender(noun)
    words = (number and ru.ordinal(number, gender), colour and ru.agree(colour, gender), noun.text)
    return Noun(" ".join(word for word in words if word), gender, _animate(noun))


def nouns(nouns: Sequence[Noun], either: bool, form: str | None) -> str:
    if form is None:
        return listed([noun.text for noun in nouns], "или" if either else "и")
    if form in ru.CASES:
        words = [ru.decline(noun.text, form, _gender(noun), _animate(noun)) for noun in nouns]
        return listed(words, "или" if either else "и")
    plural = nouns[0].plural or (len(nouns) > 1 and not either)
    if "|" not in form:
        return ru.agreeing(form, _gender(nouns[0]), plural)
    # Masculine, feminine, neuter, plural; a missing form is the masculine one.
    forms = form.split("|")
    at = 3 if plural else _ORDER.index(_gender(nouns[0]))
    return forms[at] if at < len(forms) else forms[0]


def number(value: int, form: str | None) -> str:
    if form is None:
        return ru.number(value)
    if form == "ordinal":
        return ru.ordinal(value)
    return ru.number(value, case=form) if form in ru.CASES else ru.counted(value, form)


def join(before: str, word: str, after: str) -> tuple[str, str, str]:
    def fitted(match: re.Match[str]) -> str:
        return ru.with_preposition(match[1], word).split()[0] + " "

    return re.sub(r"(?<![\w-])([вскоВСКО]) $", fitted, before), word, after
