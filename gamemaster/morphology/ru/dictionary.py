"""Look-ups in pymorphy3's dictionary, which is loaded at the first of them."""

import re
from functools import cache, lru_cache
from typing import Any

from gamemaster.morphology import Gender
from gamemaster.morphology.scripts import CYRILLIC_WORD

GENDER_TAGS: dict[Gender, str] = {"masculine": "masc", "feminine": "femn", "neuter": "neut"}
# Borrowed names of one toy, which the dictionary takes for plurals: «Лаки» is a dog, not several varnishes.
_ONE_IN_I = re.compile(
    r"(ла|ло|ба|ма|ча|ви|ни|ри|ми|ти|пин|спар|блин|хас|бен|фрэн)ки|[вх]аги|(по|су|чар|хар)ли|(бо|то|ба|лу)ни"
    r"|(ру|бо|то|ску)би|(до|ко|но|ло|ге)ри|(ву|ко|ан)ди|.*(?P<twice>[бгдзклмнпрстф])(?P=twice)и"
)


@cache
def _analyser() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


def analyses(word: str) -> list[Any]:
    """Every reading of the word, the likeliest first."""
    return _analyser().parse(word)


@lru_cache(maxsize=2048)
def entry_of(word: str, adjective_first: bool = False) -> Any:
    """The dictionary's likeliest reading of the word as a name in the nominative, if it has one."""
    if not CYRILLIC_WORD.fullmatch(word):
        return None

    def rank(parse: Any) -> tuple[bool, ...]:
        tag = parse.tag
        is_adjective = tag.POS != "NOUN"
        return (is_adjective != adjective_first, "plur" in tag, "Surn" in tag or "Geox" in tag, "anim" not in tag)

    parses = [
        parse
        for parse in analyses(word)
        if parse.is_known and "nomn" in parse.tag and parse.tag.POS in ("NOUN", "ADJF", "PRTF")
        if "Abbr" not in parse.tag and ("Poss" not in parse.tag or adjective_first)
        if "plur" not in parse.tag or not ("Name" in parse.tag or is_borrowed_singular(word))
    ]
    return min(parses, key=rank, default=None)


def is_borrowed_singular(word: str) -> bool:
    return bool(_ONE_IN_I.fullmatch(word.lower()))
