"""The Russian cases, gender, number and animacy of any toy's name.

Known words are inflected by pymorphy's dictionary. Its guesses for unknown words are poor for invented names
(it takes «Дракоша» for a town), so those follow the school rules for their ending.
"""

import re
from functools import lru_cache
from itertools import takewhile
from typing import Any

from gamemaster.morphology import Gender
from gamemaster.morphology.folding import undotted
from gamemaster.morphology.ru.dictionary import GENDER_TAGS, analyses, entry_of, is_borrowed_singular
from gamemaster.morphology.scripts import CYRILLIC_WORD

CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")


_VOWELS = "аеёиоуыэюя"
_HUSHING = "жчшщ"
# Boys whom the ending or the dictionary would make girls.
_BOYS = frozenset(
    {"чебурашка", "тотошка", "мишутка", "дракоша", "тигра", "хрюша", "степашка", "филя", "кеша", "гоша", "тоша"}
    | {"незнайка", "знайка", "кузя", "тиша", "бяша", "потапка", "топтыжка", "симба", "пумба", "йода", "годзилла"}
    | {"боб", "маккуин", "зума", "ниндзя", "мишка", "зайка", "бэтмен"}
)
_GIRLS = frozenset({"скай", "барби", "рапунцель", "ариэль", "жасмин", "мулан", "минни", "китти", "эмбер", "белль"})
_PLURAL_PRONOUNS = frozenset({"мы", "вы", "они", "все"})
# Of a word that the dictionary lacks: Смешарики, Барбоскины, Бубушки.
_PLURAL_ENDING = re.compile(r"(..ы|...ики|[чш]ки|[ыи]е)$")


def _is_adjective(word: str, more_follows: bool) -> bool:
    entry = entry_of(word, more_follows)
    return entry.tag.POS != "NOUN" if entry else word.lower().endswith(("ый", "ая", "ое", "ые", "ский"))


def _is_fixed_modifier(word: str, more_follows: bool) -> bool:
    """Whether it only leads up to the name, and never changes: «Очень злой волк», «Лего человечек»."""
    if not more_follows or not CYRILLIC_WORD.fullmatch(word):
        return False
    if entry := entry_of(word):
        return {"Fixd", "inan"} in entry.tag
    best = analyses(word)[0]
    return len(word) < 3 or (best.is_known and best.tag.POS in ("ADVB", "PRCL", "INTJ"))


def _leads_up(word: str, more_follows: bool) -> bool:
    return _is_fixed_modifier(word, more_follows) or _is_adjective(word, more_follows)


def _head(name: str) -> str:
    """The word that the others agree with."""
    words = name.split() or [""]
    nouns = (word for at, word in enumerate(words) if not _leads_up(word, at + 1 < len(words)))
    parts = [part for part in next(nouns, words[-1]).split("-") if CYRILLIC_WORD.fullmatch(part)] or [""]
    return parts[0] if _is_living_noun(parts[0]) else parts[-1]


def _is_living_noun(word: str) -> bool:
    entry = entry_of(word)
    return bool(entry) and "anim" in entry.tag and not {"Surn", "Fixd"} & entry.tag.grammemes


def gender_of(name: str) -> Gender:
    """A guess, which a family can overrule."""
    head = _head(name).lower()
    # An own name outweighs the noun before it: Губка Боб is a boy.
    later = takewhile(lambda word: not _ends_agreement(word), name.lower().split()[1:])
    for word in (*later, head):
        if word in _BOYS or word in _GIRLS:
            return "masculine" if word in _BOYS else "feminine"
        entry = entry_of(word)
        if entry and (word == head or ("Name" in entry.tag and "Fixd" not in entry.tag)):
            for gender, tag in GENDER_TAGS.items():
                if entry.tag.gender == tag:
                    return gender
    return "feminine" if head.endswith(("а", "я")) else "masculine"


@lru_cache(maxsize=1024)
def is_plural(name: str) -> bool:
    """«Дети», «Смешарики», «мама и папа», «Три кота»; but «Лаки» is one."""
    words = name.lower().split()
    if "и" in words[1:-1] or _counts(name) or _PLURAL_PRONOUNS & set(words[:1]):
        return True
    if len(words) == 3 and words[1] in ("с", "со") and {"anim", "ablt"} in analyses(words[2])[0].tag:
        return True
    return _is_plural_word(_head(name).lower())


def _is_plural_word(word: str) -> bool:
    if entry := entry_of(word):
        return "plur" in entry.tag
    return bool(_PLURAL_ENDING.search(word)) and not is_borrowed_singular(word)


def _counts(name: str) -> bool:
    first, _, rest = name.partition(" ")
    return bool(rest) and any({"NUMR", "nomn"} in parse.tag for parse in analyses(first))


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
    if " и " in name:
        return " и ".join(decline(part, case, None, animate) for part in name.split(" и "))
    if _counts(name):
        return _decline_counted(name, case)
    gender = gender or gender_of(name)
    words = name.split()
    head = _head(name).lower()
    after_noun = False
    for at, word in enumerate(words):
        if after_noun and _ends_agreement(word):
            break
        more_follows = at + 1 < len(words)
        # After a girl's title, a name that ends in a consonant stays: «по Леди Баг».
        girls_name = after_noun and gender == "feminine" and word[-1].lower() not in _VOWELS + "ь"
        if girls_name or _is_fixed_modifier(word, more_follows):
            continue
        parts = word.split("-")
        words[at] = "-".join(
            _decline_word(part, case, gender, animate, more_follows)
            if index == len(parts) - 1 or part.lower() == head or _is_living_noun(part)
            else part
            for index, part in enumerate(parts)
        )
        after_noun = after_noun or not _is_adjective(word, more_follows)
    return " ".join(words)


def _decline_counted(name: str, case: str) -> str:
    """«Три кота», «Трём котам»: every word goes into the plural of the case."""
    words, wanted = [], "gent" if case == "accs" else case
    for word in name.split():
        best = min(analyses(word), key=lambda parse: parse.tag.POS != "NUMR")
        form = best.inflect({wanted} if best.tag.POS == "NUMR" else {wanted, "plur"})
        words.append(word[0] + form.word[1:] if form else word)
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
        stays_a_thing = {"plur", "inan"} in entry.tag and ("masc" not in entry.tag or "Pltm" in entry.tag)
        case = "gent" if animate and not stays_a_thing else "nomn"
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
    if _is_plural_word(word):
        return _plural_paradigm(word)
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
    if stem := _without_fleeting_vowel(word):
        return stem, "а у * ом е"
    if word.endswith("кин"):
        return word, "а у * ым е"
    return word, f"а у * {'ем' if last in _HUSHING + 'ц' else 'ом'} е"


def _plural_paradigm(word: str) -> tuple[str, str]:
    if word.endswith(("ые", "ие")):
        return word[:-1], "х м * ми х"
    if word.endswith(("кины", "овы", "евы")):
        return word, "х м * ми х"
    if word.endswith(("чки", "шки")):
        return word[:-2], "ек кам * ками ках"
    return word[:-1], "ов ам * ами ах"


def _without_fleeting_vowel(word: str) -> str | None:
    """The stem of a pet name in -ок, -ёк or -ец: Санёк, Санька. A word of one syllable (Шрек) keeps its vowel."""
    if sum(letter in _VOWELS for letter in word) < 2:
        return None
    if re.search(f"([её]н|он|[{_HUSHING}])ок$|[{_HUSHING}][её]к$|[{_VOWELS}][бвдмнпрт]ец$", word):
        return word[:-2] + word[-1]
    if re.search(f"[{_VOWELS}]([лнрстдз]ек|[^{_VOWELS}]+ёк)$", word):
        return word[:-2] + "ьк"
    return None
