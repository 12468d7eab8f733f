"""English words as new names. Few show what they are, so the grammar lists the everyday ones that are no name."""

import re
from collections.abc import Callable

from gamemaster.morphology import Sort
from gamemaster.morphology.en.inflection import classes


def sort_of(word: str) -> Sort:
    if re.search("n't$|'(ll|re|ve|m|d)$", word) or classes(word) == ("PAST",) or (len(word) == 1 and word.isalpha()):
        return "stray"
    return "doubtful" if classes(word) == ("REMARK",) or re.search("[aeiou].+ing$", word) else "thing"


def describes(word: str) -> bool:
    return not word.endswith("s")


def lemmas(word: str) -> list[str]:
    return [word, word.removesuffix("s")]


def may_end(stem: str, ending: str, is_last: bool) -> bool:
    return ending.startswith("'")


def plain(words: list[str], before: str, is_listed: Callable[[str], bool]) -> list[str]:
    return words


def of_person(name: str) -> str:
    return name
