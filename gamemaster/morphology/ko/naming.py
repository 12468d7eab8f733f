"""Korean words as new names: which ending is a particle, and which shows a verb."""

import re
from collections.abc import Callable

from gamemaster.morphology import Sort
from gamemaster.morphology.ko.inflection import classes
from gamemaster.morphology.ko.particles import PARTICLES, particle
from gamemaster.morphology.scripts import is_syllable, jamo_of

_NIEUN, _RIEUL = 4, 8
_VERB = re.compile(
    ".(해|줘|봐|돼|하자|하고|해서|어서|아서|니까|는데|은데|잖아|거든|구나|려고|지만|으면|하면|하지|니다|는다|[어아해세네지나까]요|죠|냐|봐라|해라|어라|하다|하게|하면|한대|신대|좋대|싫대)$"
    "|있|없|겠|싶|않|같[아은이]|[^ ]{2}(에|에서|부터|까지|보다|처럼)$|.에서?$"
)
_AFTER_FUTURE = re.compile("(.)(게|께|래|까|걸)요?$")
# Verbs end so, but so do 코알라, 모아나 and 망아지.
_NAMES_END_SO = (*"라나아파퍼대", "아지", "돼지")
_DESCRIBES = re.compile(".(색|[한운픈쁜]|[하리가나오우이]는)$")
# The 이 of 뭉뭉이 and 토순이 belongs to the name.
_PET_STEM = re.compile(r"^.$|(.)\1$|[돌순둥동탱붕랑냥]$")
_PAIRS = {form: pair for pair in PARTICLES if pair != "아/야" for form in pair.split("/")}


def sort_of(word: str) -> Sort:
    future = _AFTER_FUTURE.search(word)
    is_future = future and is_syllable(future[1]) and jamo_of(future[1])[2] == _RIEUL
    if is_future or _VERB.search(word) or classes(word) == ("PAST",):
        return "stray"
    if _DESCRIBES.search(word):
        return "modifier"
    if len(word) == 1 and is_syllable(word):  # 쏘 is a verb cut short, and 솜 may be a name
        return "doubtful" if jamo_of(word)[2] else "stray"
    return "thing" if classes(word) == ("NOUN",) or word.endswith(_NAMES_END_SO) else "doubtful"


def describes(word: str) -> bool:
    return is_syllable(word[-1]) and jamo_of(word[-1])[2] == _NIEUN


def lemmas(word: str) -> list[str]:
    return [word]


def may_end(stem: str, ending: str, is_last: bool) -> bool:
    if ending in _PAIRS and ending != "요" and particle(stem, _PAIRS[ending]) != ending:
        return False
    if ending.startswith("이") and is_syllable(stem[-1]) and (not jamo_of(stem[-1])[2] or _PET_STEM.search(stem)):
        return False
    if re.match("이(는|도|가|를|한테|에게|하고|부터)", ending):
        return False
    if len(ending) > 1:
        return True
    if ending == "지":
        return False
    if len(stem) == 1:
        return ending in "은는을를" and not is_last
    return not is_last or ending in "야요도랑은는을를"


def plain(words: list[str], before: str, is_listed: Callable[[str], bool]) -> list[str]:
    return words


def of_person(name: str) -> str:
    """서준이 is 서준."""
    is_added = len(name) > 2 and name.endswith("이") and is_syllable(name[-2]) and jamo_of(name[-2])[2]
    return name[:-1] if is_added and name not in ("어린이", "쌍둥이") else name
