"""Russian cases, gender and number agreement, for any toy's name.

Known words are inflected by pymorphy's dictionary. Its guesses for unknown words are poor for invented names
(it takes «Дракоша» for a town), so those follow the school rules for their ending.
"""

import re
from functools import cache, lru_cache
from typing import Any

from gamemaster.rules.table import Gender

CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")

_TAGS: dict[Gender, str] = {"masculine": "masc", "feminine": "femn", "neuter": "neut"}
_CYRILLIC = re.compile("[а-яё]+", re.IGNORECASE)
_VOWELS = "аеёиоуыэюя"
_HUSHING = "жчшщ"
# Boys whom the ending or the dictionary would make girls.
_BOYS = frozenset(
    {"чебурашка", "тотошка", "мишутка", "дракоша", "тигра", "хрюша", "степашка", "филя", "кеша", "гоша", "тоша"}
    | {"незнайка", "знайка", "кузя", "тиша", "бяша", "потапка", "топтыжка", "симба", "пумба", "йода", "годзилла"}
)
_GIRLS = frozenset({"скай", "барби", "рапунцель", "ариэль", "жасмин", "мулан", "минни", "китти", "эмбер", "белль"})


@cache
def _analyser() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


@lru_cache(maxsize=2048)
def _entry(word: str, adjective_first: bool = False) -> Any:
    """The dictionary's likeliest reading of the word as a name in the nominative, if it has one."""
    if not _CYRILLIC.fullmatch(word):
        return None

    def rank(parse: Any) -> tuple[bool, ...]:
        tag = parse.tag
        is_adjective = tag.POS != "NOUN"
        return (is_adjective != adjective_first, "plur" in tag, "Surn" in tag or "Geox" in tag, "anim" not in tag)

    parses = [
        parse
        for parse in _analyser().parse(word)
        if parse.is_known and "nomn" in parse.tag and parse.tag.POS in ("NOUN", "ADJF", "PRTF")
        if "Abbr" not in parse.tag and ("Poss" not in parse.tag or adjective_first)
    ]
    return min(parses, key=rank, default=None)


def _is_adjective(word: str, more_follows: bool) -> bool:
    entry = _entry(word, more_follows)
    return entry.tag.POS != "NOUN" if entry else word.lower().endswith(("ый", "ая", "ое", "ский"))


def _head(name: str) -> str:
    """The word that the others agree with."""
    words = name.split() or [""]
    nouns = (word for at, word in enumerate(words) if not _is_adjective(word, at + 1 < len(words)))
    parts = [part for part in next(nouns, words[0]).split("-") if _CYRILLIC.fullmatch(part)] or [""]
    return parts[0] if _is_living_noun(parts[0]) else parts[-1]


def _is_living_noun(word: str) -> bool:
    entry = _entry(word)
    return bool(entry) and "anim" in entry.tag and not {"Surn", "Fixd"} & entry.tag.grammemes


def gender_of(name: str) -> Gender:
    """A guess, which a family can overrule."""
    head = _head(name).lower()
    if head in _BOYS:
        return "masculine"
    if head in _GIRLS:
        return "feminine"
    entry = _entry(head)
    for gender, tag in _TAGS.items():
        if entry and entry.tag.gender == tag:
            return gender
    return "feminine" if head.endswith(("а", "я")) else "masculine"


def is_animate(name: str) -> bool:
    """False only for a thing called by its common noun: «в трактор», but «в Пушка»."""
    head = _head(name)
    entry = _entry(head)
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
    if not _CYRILLIC.fullmatch(word):
        return False
    best = _analyser().parse(word)[0]
    if not best.is_known:
        return False
    return best.tag.POS == "PREP" or word.lower() == "номер" or (not _entry(word) and best.tag.case is not None)


def _decline_word(word: str, case: str, gender: Gender, animate: bool, more_follows: bool) -> str:
    if not _CYRILLIC.fullmatch(word):
        return word
    lower = word.lower()
    entry = _entry(lower, more_follows)
    is_proper = not entry or lower in _GIRLS or "Name" in entry.tag or "Surn" in entry.tag
    if gender == "feminine" and is_proper and lower[-1] not in _VOWELS + "ь":
        return word
    form = _from_dictionary(entry, case, animate) if entry else None
    form = form or _by_ending(lower, case, gender, animate)
    if "е" in lower and "ё" not in lower and entry and "ё" in entry.word:
        form = form.replace("ё", "е")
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


_SMALL = (
    "ноль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать четырнадцать "
    "пятнадцать шестнадцать семнадцать восемнадцать девятнадцать"
)
_TENS = "двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто"
_HUNDREDS = "сто двести триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот"
_ORDINALS = (
    "первый второй третий четвёртый пятый шестой седьмой восьмой девятый десятый одиннадцатый двенадцатый "
    "тринадцатый четырнадцатый пятнадцатый шестнадцатый семнадцатый восемнадцатый девятнадцатый"
)
_ORDINAL_TENS = "двадцатый тридцатый сороковой пятидесятый шестидесятый семидесятый восьмидесятый девяностый"


def number(value: int, gender: Gender = "masculine", case: str = "nomn") -> str:
    """In words, from 0 to 999: «две», «одну», «двадцати двух»."""
    if not 0 <= value <= 999:
        return str(value)
    hundreds, rest = divmod(value, 100)
    words = [_HUNDREDS.split()[hundreds - 1]] if hundreds else []
    if rest >= 20:
        words.append(_TENS.split()[rest // 10 - 2])
        rest %= 10
    if rest or not words:
        words.append(_SMALL.split()[rest])
    return " ".join(_number_word(word, gender, case) for word in words)


def _number_word(word: str, gender: Gender, case: str) -> str:
    if word == "один":
        forms = {
            "masculine": "один одного одному один одним одном",
            "feminine": "одна одной одной одну одной одной",
            "neuter": "одно одного одному одно одним одном",
        }
        return forms[gender].split()[CASES.index(case)]
    if case in ("nomn", "accs"):
        return "две" if word == "два" and gender == "feminine" else word
    parses = [parse for parse in _analyser().parse(word) if "nomn" in parse.tag]
    return next((parse for parse in parses if parse.tag.POS == "NUMR"), parses[0]).inflect({case}).word


def ordinal(value: int, gender: Gender = "masculine") -> str:
    """«третий», «двадцать первая»; `decline` gives its other cases."""
    if not 0 < value < 100:
        return str(value)
    if value > 20 and value % 10:
        return f"{number(value - value % 10)} {ordinal(value % 10, gender)}"
    word = _ORDINALS.split()[value - 1] if value < 20 else _ORDINAL_TENS.split()[value // 10 - 2]
    return agree(word, gender)


def agree(adjective: str, gender: Gender) -> str:
    """A masculine adjective in another gender: «синий», «синяя»."""
    entry = _entry(adjective, True)
    form = entry.inflect({_TAGS[gender], "nomn", "sing"}) if entry and gender != "masculine" else None
    return form.word if form else adjective


@lru_cache(maxsize=2048)
def agreeing(word: str, gender: Gender, plural: bool = False) -> str:
    """A masculine verb, participle or adjective in agreement: «попал», «попала», «попали»; «ходит», «ходят»."""
    kinds = ("VERB", "ADJS", "PRTS", "ADJF", "PRTF")
    for parse in _analyser().parse(word):
        tag = parse.tag
        genderless = "3per" in tag or "impr" in tag
        if tag.POS in kinds and "sing" in tag and ("masc" in tag or genderless):
            if not plural and (gender == "masculine" or genderless):
                return word
            if form := parse.inflect({"plur"} if plural else {_TAGS[gender]}):
                return form.word.capitalize() if word[0].isupper() else form.word
    raise ValueError(word)


@lru_cache(maxsize=2048)
def counted(value: int, noun: str) -> str:
    """A number with a thing, given in the nominative or accusative singular: «одну жизнь», «две жизни».

    A noun whose two cases look alike is taken as nominative, unless it ends in "+": «жизнь+».
    """
    word = noun.removesuffix("+")
    cases = ("accs",) if word != noun else ("nomn", "accs")
    parses = [parse for case in cases for parse in _analyser().parse(word) if {"NOUN", "sing", case} in parse.tag]
    if not parses:
        raise ValueError(noun)
    parse = parses[0]
    gender: Gender = next((gender for gender, tag in _TAGS.items() if tag == parse.tag.gender), "masculine")
    form = parse.inflect({"gent", ("sing", "sing", "plur")[plural_form(value)]})
    if plural_form(value) and form:
        word = "раз" if form.word == "разов" else form.word
    return f"{number(value, gender, parse.tag.case)} {word}"


def plural_form(value: int) -> int:
    """Which of a noun's three forms follows the number: 0 (одна жизнь), 1 (две жизни) or 2 (пять жизней)."""
    if 11 <= value % 100 <= 14:
        return 2
    return 0 if value % 10 == 1 else 1 if 2 <= value % 10 <= 4 else 2


def with_preposition(preposition: str, words: str) -> str:
    """«в волка», but «во льва», «во второго» and «со слоном»."""
    start = words.lower()
    fleeting = re.match("(льв|льд|лб|рв|рт|мн[еоу]й?$|мх)", start)
    clusters = {"в": "[вф][бвгджзклмнпрстфхцчшщ]", "с": "([сзшж][бвгджзклмнпрстфхцчш]|щ|вт)", "к": "вт"}
    cluster = clusters.get(preposition.lower())
    if cluster and (fleeting or re.match(cluster, start)):
        preposition += "о"
    elif preposition.lower() == "о" and start[:1] in tuple("аиоуэ"):
        preposition += "б"
    return f"{preposition} {words}"
