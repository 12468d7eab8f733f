"""Russian adjectives and verbs in agreement with a name."""

import re
from functools import lru_cache

from gamemaster.morphology import Gender
from gamemaster.morphology.ru.dictionary import GENDER_TAGS, analyses, entry_of

_VERB = r"\b[а-яё]+(?:[её]т|ит|ст)(?:ся)?\b"


def agree(adjective: str, gender: Gender) -> str:
    """A masculine adjective in another gender: «синий», «синяя»."""
    entry = entry_of(adjective, True)
    form = entry.inflect({GENDER_TAGS[gender], "nomn", "sing"}) if entry and gender != "masculine" else None
    return form.word if form else adjective


@lru_cache(maxsize=2048)
def agreeing(word: str, gender: Gender, plural: bool = False) -> str:
    """A masculine verb, participle or adjective in agreement: «попал», «попала», «попали»; «ходит», «ходят»."""
    kinds = ("VERB", "ADJS", "PRTS", "ADJF", "PRTF")
    for parse in analyses(word):
        tag = parse.tag
        genderless = "3per" in tag or "impr" in tag
        if tag.POS in kinds and "sing" in tag and ("masc" in tag or genderless):
            if not plural and (gender == "masculine" or genderless):
                return word
            if form := parse.inflect({"plur"} if plural else {GENDER_TAGS[gender]}):
                return form.word.capitalize() if word[0].isupper() else form.word
    raise ValueError(word)


def with_plural_verbs(text: str) -> str:
    """The present and future tenses of the first clause: « хромает и не может ходить», « шатается, но стоит»."""

    def plural(match: re.Match[str]) -> str:
        verb = next((parse for parse in analyses(match[0]) if {"VERB", "3per", "sing"} in parse.tag), None)
        form = verb and verb.inflect({"plur"})
        return form.word if form else match[0]

    clause, *rest = re.split(f"([.:!?—«]|,(?! (?:а|но) (?:не )?{_VERB}))", text, maxsplit=1)
    return re.sub(_VERB, plural, clause) + "".join(rest)
