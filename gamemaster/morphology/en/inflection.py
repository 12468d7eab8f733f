"""English endings."""

import re

from gamemaster.morphology import NO_TAGS, Gender, Tags
from gamemaster.morphology.en.numbers import number

RUNS_TOGETHER = False
VERB_LAST = False

_IRREGULAR_PAST = re.compile(
    "shot|went|ran|hid|fell|threw|struck|took|came|gave|made|said|told|saw|broke|broken|ate|lost|won|flew|blew|left|"
    "found|forgot|bought|brought|thought|knew|stood|sat|crept|snuck|beaten|gone|bit|drew|drove|caught|meant|heard"
)
_SPELLINGS = (
    *(("tch|ch", "C"), ("sh", "S"), ("th", "T"), ("ph", "f"), ("ck|q", "k"), ("c(?=[eiy])", "s"), ("c", "k")),
    *(("x", "ks"), ("^kn", "n"), ("^wr", "r"), ("wh", "w"), ("gh", ""), ("ee|ea|y$", "i"), ("oo", "u")),
    *((r"(?<=\w\w[^aeiou])e\b", ""), (r"(.)\1", r"\1")),
)


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search("(s|x|z|ch|sh|go|do)$", word) else "s")


def _with_ing(word: str) -> str:
    if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word):
        return word + word[-1] + "ing"
    return re.sub("(?<=[^eo])e$", "", word) + "ing"


def forms(word: str) -> dict[str, Tags]:
    return dict.fromkeys((_with_s(word), word, _with_ing(word)), NO_TAGS)


def usual_forms(word: str) -> list[str]:
    return [_with_s(word), word]


def name_forms(name: str, gender: Gender | None) -> dict[str, Tags]:
    return {name: NO_TAGS}


def pet_forms(name: str) -> dict[str, Tags]:
    stem = name.removesuffix("e")
    return dict.fromkeys((stem + "y", stem + "ie", name + name[-1] + "y", name + name[-1] + "ie"), NO_TAGS)


def owner_forms(name: str) -> list[str]:
    return [name + "'s"]


def dictionary_form(name: str) -> str:
    return name


def classes(word: str) -> tuple[str, ...]:
    if _IRREGULAR_PAST.fullmatch(word) or re.search("..[^e]ed$", word):
        return ("PAST",)
    return ("REMARK",) if re.search("...ly$", word) else ("NOUN",)


def in_role(words: str, role: str, gender: Gender | None) -> str:
    return f"at the {words}" if role == "at" else words


def role_of(cases: Tags, particle: str, mark: str | None) -> str:
    return ""


def joined(before: str, after: str) -> str:
    return before + after


def spaced(words: list[str]) -> str:
    return " ".join(words).replace(" '", "'")


def gender_of(name: str) -> Gender | None:
    return None


def number_word(value: int, is_label: bool) -> str:
    return number(value)


def sounds(words: str) -> str:
    for spelling, sound in _SPELLINGS:
        words = re.sub(spelling, sound, words)
    return words.replace(" ", "").replace("'", "")
