"""The Russian cases, gender and animacy of any toy's name.

Known words are inflected by pymorphy's dictionary. Its guesses for unknown words are poor for invented names
(it takes «Дракоша» for a town), so those follow the school rules for their ending.
"""

from functools import lru_cache
from typing import Any

from gamemaster.morphology import Gender
from gamemaster.morphology.folding import undotted
from gamemaster.morphology.ru.dictionary import GENDER_TAGS, analyses, entry_of
from gamemaster.morphology.scripts import CYRILLIC_WORD

CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")


_VOWELS = "аеёиоуыэюя"
_HUSHING = "жчшщ"
# Boys whom the ending or the dictionary would make girls.
_BOYS = frozenset(
    {"чебурашка", "тотошка", "мишутка", "дракоша", "тигра", "хрюша", "степашка", "филя", "кеша", "гоша", "тоша"}
    | {"незнайка", "знайка", "кузя", "тиша", "бяша", "потапка", "топтыжка", "симба", "пумба", "йода", "годзилла"}
)
_GIRLS = frozenset({"скай", "барби", "рапунцель", "ариэль", "жасмин", "мулан", "минни", "китти", "эмбер", "белль"})


def _is_adjective(word: str, more_follows: bool) -> bool:
    entry = entry_of(word, more_follows)
    return entry.tag.POS != "NOUN" if entry else word.lower().endswith(("ый", "ая", "ое", "ский"))


def _head(name: str) -> str:
    """The word that the others agree with."""
    words = name.split() or [""]
    nouns = (word for at, word in enumerate(words) if not _is_adjective(word, at + 1 < len(words)))
    parts = [part for part in next(nouns, words[0]).split("-") if CYRILLIC_WORD.fullmatch(part)] or [""]
    return parts[0] if _is_living_noun(parts[0]) else parts[-1]


def _is_living_noun(word: str) -> bool:
    entry = entry_of(word)
    return bool(entry) and "anim" in entry.tag and not {"Surn", "Fixd"} & entry.tag.grammemes


def gender_of(name: str) -> Gender:
    """A guess, which a family can overrule."""
    head = _head(name).lower()
    if head in _BOYS:
        return "masculine"
    if head in _GIRLS:
        return "feminine"
    entry = entry_of(head)
    for gender, tag in GENDER_TAGS.items():
        if entry and entry.tag.gender == tag:
            return gender
    return "feminine" if head.endswith(("а", "я")) else "masculine"


def is_animate(name: str) -> bool:
    """False only for a thing called by its common noun: «в трактор», but «в Пушка»."""
    head = _head(name)
    entry = entry_of(head)
    return not entry or not head.islower() or "inan" not in entry.tag or head.endswith(("ик", "ок"))


@lru_cache(maxsize=4096)
def decline(name: str, case: str, gender: Gender | None = None, animate: bool = True) -> str:
    """The name in one of CASES. What does not decline (кенгуру, R2, «в сапогах») stays as it is."""
    if case == "nomn":
        return name
    gender = gender or gender_of(name)
    words = name.split()
    head = _head(name).lower()
    after_noun = False
    for at, word in enumerate(words):
        if after_noun and _ends_agreement(word):
            break
        more_follows = at + 1 < len(words)
        parts = word.split("-")
        words[at] = "-".join(
            _decline_word(part, case, gender, animate, more_follows)
            if index == len(parts) - 1 or part.lower() == head or _is_living_noun(part)
            else part
            for index, part in enumerate(parts)
        )
        after_noun = after_noun or not _is_adjective(word, more_follows)
    return " ".join(words)


def _ends_agreement(word: str) -> bool:
    """Whether the word starts a tail that keeps its own case: «Кот в сапогах», «Король джунглей»."""
    if not CYRILLIC_WORD.fullmatch(word):
        return False
    best = analyses(word)[0]
    if not best.is_known:
        return False
    return best.tag.POS == "PREP" or word.lower() == "номер" or (not entry_of(word) and best.tag.case is not None)


def _decline_word(word: str, case: str, gender: Gender, animate: bool, more_follows: bool) -> str:
    if not CYRILLIC_WORD.fullmatch(word):
        return word
    lower = word.lower()
    entry = entry_of(lower, more_follows)
    is_proper = not entry or lower in _GIRLS or "Name" in entry.tag or "Surn" in entry.tag
    if gender == "feminine" and is_proper and lower[-1] not in _VOWELS + "ь":
        return word
    form = _from_dictionary(entry, case, animate) if entry else None
    form = form or _by_ending(lower, case, gender, animate)
    if "е" in lower and "ё" not in lower and entry and "ё" in entry.word:
        form = undotted(form)
    if word.isupper() and len(word) > 1:
        return form.upper()
    same = next((at for at, pair in enumerate(zip(lower, form, strict=False)) if pair[0] != pair[1]), len(lower))
    kept = word[: min(same, len(form))]
    result = kept + form[len(kept) :]
    return result[0].upper() + result[1:] if word[0].isupper() else result


def _from_dictionary(entry: Any, case: str, animate: bool) -> str | None:
    ends_in_a = entry.tag.POS == "NOUN" and entry.word.endswith(("а", "я")) and "sing" in entry.tag
    if case == "accs" and not ends_in_a and (entry.tag.gender == "masc" or "plur" in entry.tag):
        # The toy's animacy decides, not the dictionary's: Пушок is alive.
        case = "gent" if animate and ("plur" not in entry.tag or "inan" not in entry.tag) else "nomn"
    form = entry.inflect({case, entry.tag.number or "sing"})
    return form.word if form else None


def _by_ending(word: str, case: str, gender: Gender, animate: bool) -> str:
    stem, endings = _paradigm(word, gender)
    if not endings:
        return word
    forms = dict(zip(("gent", "datv", "accs", "ablt", "loct"), endings.split(), strict=True))
    if forms[case] == "*":
        return stem + forms["gent"] if animate else word
    return stem + forms[case]


def _paradigm(word: str, gender: Gender) -> tuple[str, str]:
    """A stem and its five endings. A star is the accusative that depends on animacy."""
    if len(word) < 2 or not set(word) & set(_VOWELS):
        return word, ""
    last, before = word[-1], word[-2]
    if word.endswith(("ый", "ский")):
        return word[:-2], f"ого ому * {'ым' if before == 'ы' else 'им'} ом"
    if word.endswith("ая") and len(word) > 4:
        return word[:-2], "ой ой ую ой ой"
    if last == "а" and before not in _VOWELS:
        genitive = "и" if before in "гкх" + _HUSHING else "ы"
        return word[:-1], f"{genitive} е у {'ей' if before in _HUSHING + 'ц' else 'ой'} е"
    if last == "я":
        return word[:-1], "и и ю ей и" if before == "и" else "и е ю ей е"
    if last in _VOWELS or (last == "ь" and gender == "feminine"):
        return word, ""
    if last in "йь":
        return word[:-1], f"я ю * ем {'и' if word.endswith('ий') else 'е'}"
    if word.endswith(("ёнок", "енок", "онок", "чок", "шок", "жок")) and len(word) > 4:
        return word[:-2] + "к", "а у * ом е"
    return word, f"а у * {'ем' if last in _HUSHING + 'ц' else 'ом'} е"
