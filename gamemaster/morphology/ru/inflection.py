"""Russian endings, from pymorphy3's dictionary. In a grammar, "стрелять~" is a lemma with its forms."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import product

from gamemaster.morphology import CASES, NO_TAGS, Gender, Tags
from gamemaster.morphology.folding import undotted
from gamemaster.morphology.ru import declension, numbers
from gamemaster.morphology.ru.agreement import agree
from gamemaster.morphology.ru.dictionary import analyses
from gamemaster.morphology.ru.prepositions import with_preposition

RUNS_TOGETHER = False
VERB_LAST = False

_SAME_CASES = {"gen2": "gent", "loc2": "loct", "acc2": "accs"}
_ROLES = {"subject": "nomn", "object": "accs", "with": "ablt"}
_PET_ENDINGS = (
    *((suffix, "", "а", "у", "а", "ом", "е") for suffix in ("ик", "чик", "ян")),
    *((suffix, "ок", "ка", "ку", "ка", "ком", "ке") for suffix in ("", "он", "ен", "оч")),
    *((suffix, "ек", "ка", "ку", "ка", "ком", "ке") for suffix in ("", "оч", "еч", "ыш", "уш")),
    *(
        (suffix, "ка", "ки", "ке", "ку", "кой", "ке")
        for suffix in ("", "иш", "уш", "юш", "оч", "еч", "ич", "онь", "ень")
    ),
)
_SOFTENED = {"к": "ч", "ц": "ч", "х": "ш", "г": "ж"}
_CLASSES = {"NOUN": "NOUN", "ADJF": "ADJECTIVE", "VERB": "PREDICATE", "INFN": "PREDICATE", "PRED": "PREDICATE"}
# Prefixes make hundreds of verbs of motion from a few roots.
_MOTION = re.compile(
    "(в|вз|вы|до|за|о|об|от|пере|по|под|при|про|с|у)[оъ]?"
    "(бегать|бежать|ползать|ползти|плывать|плыть|летать|лететь|прыгивать|прыгнуть|скакивать|скакать|скочить|езжать|"
    "ехать|лезать|лезть|шагивать|шагнуть|катываться|катиться|крадываться|красться|двигаться|двинуться|ныривать|"
    "нырнуть|мчаться|нестись|топать|ковылять|брести|карабкиваться|карабкаться|пархивать|порхнуть|скользнуть|скальзывать)"
)
_BLOW = re.compile(
    "(в|вз|вы|за|из|ис|на|о|об|от|пере|по|под|при|про|рас|раз|с|у)?"
    "(кусать|кусить|куснуть|кусаться|цапать|цапнуть|тяпать|тяпнуть|грызть|грызать|бодать|боднуть|бодаться|клевать|"
    "клюнуть|жалить|царапать|царапнуть|лягать|лягнуть|пинать|пнуть|колотить|колошматить|мутузить|дубасить|лупить|"
    "лупцевать|молотить|хлестать|хлестнуть|стегать|стегнуть|щипать|щипнуть|тыкать|ткнуть|пырять|пырнуть|колоть|кольнуть|"
    "рубить|рубать|сечь|стукать|стукнуть|тюкать|тюкнуть|шлёпнуть|шмякать|шмякнуть|хрястнуть|хряснуть|душить|терзать|"
    "толкать|толкнуть|пихать|пихнуть|нокаутировать)|побить|избить|избивать|прибить|навалять|накостылять|отдубасить"
)
_LONGEST_HALF_DECLINED = 3
_SOUNDS = str.maketrans("оеэяюыйщбвгджз", "аиииуиишпфктшс", "ьъ ")


@lru_cache(maxsize=4096)
def _lexeme(word: str) -> list[tuple[str, frozenset[str]]]:
    """The forms of the word, taken as a lemma, each with its grammemes."""
    plain = undotted(word)
    entries = [entry for entry in analyses(word) if undotted(entry.normal_form) == plain]
    if word.endswith(("ть", "ться", "ти", "тись")):
        entries = [entry for entry in entries if entry.tag.POS == "INFN"] or entries
    entries = [entry for entry in entries if not {"Surn", "Name", "Geox"} & entry.tag.grammemes] or entries
    lexemes = {(entry.tag.POS, entry.tag.animacy, entry.tag.aspect): entry for entry in reversed(entries)}
    return [(form.word, form.tag.grammemes) for entry in lexemes.values() for form in entry.lexeme]


def _gives_command(grammemes: frozenset[str]) -> bool:
    # «стрелял» reports, and «стреляешь» asks or advises.
    return "INFN" in grammemes or ("VERB" in grammemes and not grammemes & {"past", "2per"})


def forms(word: str) -> dict[str, Tags]:
    singular: dict[str, set[str]] = defaultdict(set)
    plural: dict[str, set[str]] = defaultdict(lambda: {"plural"})
    for form, grammemes in _lexeme(word):
        cases = {_SAME_CASES.get(grammeme, grammeme) for grammeme in grammemes} & CASES
        if _gives_command(grammemes):
            singular[form] |= set()
        elif cases and not grammemes & {"PRTF", "Supr", "Abbr"}:
            (plural if "plur" in grammemes else singular)[form] |= cases
    return {word: NO_TAGS} | {form: frozenset(tags) for form, tags in (plural | singular).items()}


def usual_forms(word: str) -> list[str]:
    wanted = [{"3per", "sing"}, {"impr", "sing"}, {"1per", "plur"}, {"1per", "sing"}]
    wanted += [{case, "sing"} for case in declension.CASES[:5]]
    lexeme = [(form, grammemes) for form, grammemes in _lexeme(word) if "PRTF" not in grammemes]
    found = [next((form for form, grammemes in lexeme if needed <= grammemes), "") for needed in wanted]
    return list(dict.fromkeys(form for form in found if form)) or [word]


def name_forms(name: str, gender: Gender | None) -> dict[str, Tags]:
    found: dict[str, set[str]] = defaultdict(set)
    for case in declension.CASES:
        found[declension.decline(name, case, gender)].add(case)
    if not declension.is_animate(name):
        found[declension.decline(name, "accs", gender, animate=False)].add("accs")
    for case in declension.CASES[1:]:
        for form in _half_declined(name, case, gender) - {name}:
            found[form].add(case)
    return {form: frozenset(cases) for form, cases in found.items()}


def _half_declined(name: str, case: str, gender: Gender | None) -> set[str]:
    """Families decline any word of a name or leave it: «в Губку Боб», «в Губка Боба», «в Леди Бага»."""
    words = re.split("[ -]", name)
    if not 1 < len(words) <= _LONGEST_HALF_DECLINED:
        return set()
    ways = [{word, *(declension.decline(word, case, each) for each in (gender, "masculine"))} for word in words]
    return {" ".join(way) for way in product(*ways)} - {" ".join(words)}


def pet_forms(name: str) -> dict[str, Tags]:
    stem = re.sub("[аяьйо]$", "", name)
    stems = {stem, stem[:-1] + _SOFTENED.get(stem[-1:], stem[-1:]), re.sub("ш?к$", "ш", stem), stem + "ь"}
    stems.add(re.sub("ей$", "", name))  # воробей, воробышек
    found: dict[str, set[str]] = defaultdict(set)
    for start in stems:
        for suffix, *endings in _PET_ENDINGS:
            for case, ending in zip(declension.CASES, endings, strict=True):
                found[start + suffix + ending].add(case)
    return {form: frozenset(cases) for form, cases in found.items()}


def owner_forms(name: str) -> list[str]:
    stem = declension.decline(name, "gent")[:-1]
    suffixes = ("ин",) if name.endswith(("а", "я")) else ("ов", "ев", "ин")
    return [
        stem + suffix + ending
        for suffix in suffixes
        for ending in ("", "а", "у", "ого", "ому", "ым", "ой", "о", "ы", "ых")
    ]


def dictionary_form(name: str) -> str:
    """Of a name known not to be in the nominative: «жирафа» and «жирафу» give «жираф»."""
    restored = []
    for word in name.split():
        entries = [entry for entry in analyses(word) if entry.tag.case not in ("nomn", None)]
        nominative = entries[0].inflect({"nomn"}) if entries else None
        restored.append(word[0] + nominative.word[1:] if nominative else word)
    return " ".join(restored)


@lru_cache(maxsize=4096)
def classes(word: str) -> tuple[str, ...]:
    entries = analyses(word)
    best = entries[0].tag
    if best.POS in ("VERB", "PRTS") and best.tense == "past":
        return ("PAST",)
    if any(_MOTION.fullmatch(entry.normal_form) and _gives_command(entry.tag.grammemes) for entry in entries):
        return ("PREDICATE", "MOTION")
    blows = [
        entry.tag for entry in entries if _BLOW.fullmatch(entry.normal_form) and _gives_command(entry.tag.grammemes)
    ]
    if blows and best.POS != "NOUN":
        return ("PREDICATE", "BLOW", *(["SUDDEN_BLOW"] if {"perf", "3per"} in blows[0] else []))
    found = _CLASSES.get(best.POS, "REMARK" if best.POS else "NOUN")
    if found in ("NOUN", "ADJECTIVE") and best.case == "ablt":
        return (found, "INSTRUMENT")
    if found == "NOUN" and any(entry.tag.case == "accs" for entry in entries):
        return ("NOUN", "NOUN_OBJECT")
    return (found,)


def in_role(words: str, role: str, gender: Gender | None) -> str:
    if role == "at":
        return with_preposition("в", in_role(words, "object", gender))
    if role == "along":
        return "по " + in_role(words, "datv", gender)
    if role == "agreeing":
        return " ".join(agree(word, gender or "masculine") for word in words.split())
    case = _ROLES.get(role, role)
    is_animate = declension.is_animate(words) and not words.endswith("танк")  # the dictionary lacks «кибертанк»
    return declension.decline(words, case, gender, is_animate) if case in CASES else words


def role_of(cases: Tags, particle: str, mark: str | None) -> str:
    order = ("accs", "datv", "gent", "ablt") if mark in ("at", "object") else ("nomn", "ablt", "gent", "datv", "loct")
    return next((case for case in order if case in cases), "accs" if mark == "at" else "")


def joined(before: str, after: str) -> str:
    preposition = re.search(r"(?i)\b([вс])о?\s+$", before)
    return (
        before[: preposition.start()] + with_preposition(preposition[1].lower(), after)
        if preposition
        else before + after
    )


def spaced(words: list[str]) -> str:
    return " ".join(words)


def gender_of(name: str) -> Gender | None:
    return declension.gender_of(name)


def number_word(value: int, is_label: bool) -> str:
    return numbers.ordinal(value) if is_label else numbers.number(value)


def sounds(words: str) -> str:
    return re.sub(r"(.)\1", r"\1", words.translate(_SOUNDS))
