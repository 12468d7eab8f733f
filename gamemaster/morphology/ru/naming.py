"""Russian words as new names, and their nominative."""

import re
from collections.abc import Callable
from typing import Any

from gamemaster.morphology import Sort
from gamemaster.morphology.folding import undotted
from gamemaster.morphology.ru.dictionary import analyses

# A case ending, and the endings that its nominative may have.
_NOMINATIVES = (
    ("(а|ом|у|е)$", ""), ("(у|ы|и|е|ой|ей)$", "а"), ("(ю|и|е|ей)$", "я"), ("(я|ю|ем|е)$", "ь"), ("(я|ю|ем|е)$", "й"),
)  # fmt: skip
_GOVERNING = ("у", "для", "без", "из", "вместо", "против", "с", "со", "на")
_INTRODUCING = ("это", "зовут", "звать", "будет", "имя", "я", "вот")
_LEAST_LIKELY = 0.1


def sort_of(word: str) -> Sort:
    entries = analyses(word)
    best = entries[0]
    if best.tag.POS is None:
        return "thing"
    if len(word) < 2:
        return "stray"
    if best.tag.POS in ("ADJF", "PRTF") and best.is_known:
        return "stray" if "Apro" in best.tag else "modifier"
    nouns = [entry for entry in entries if entry.tag.POS == "NOUN" and entry.score >= min(_LEAST_LIKELY, best.score)]
    if not best.is_known:
        return "thing" if nouns or best.tag.POS != "VERB" else "doubtful"
    if best.tag.POS != "NOUN" and not any(entry.tag.case == "nomn" for entry in nouns):
        return "stray"
    return "doubtful" if best.tag.POS != "NOUN" else "being" if "anim" in best.tag else "thing"


def describes(word: str) -> bool:
    return sort_of(word) == "modifier" and any("sing" in entry.tag for entry in analyses(word))


def lemmas(word: str) -> list[str]:
    guessed = [re.sub(ending, plain, word) for ending, plain in _NOMINATIVES if re.search(ending, word)]
    nouns = [entry for entry in analyses(word)[:4] if entry.is_known and entry.tag.POS == "NOUN"]
    # Toys are taken more often than given to: «лису» is of «лиса», not of «лис».
    known = [undotted(entry.normal_form) for entry in sorted(nouns, key=lambda entry: entry.tag.case == "datv")]
    return list(dict.fromkeys([word, *known, *guessed]))


def may_end(stem: str, ending: str, is_last: bool) -> bool:
    return False


def plain(words: list[str], before: str, is_listed: Callable[[str], bool]) -> list[str]:
    restored = [_nominative(word, before in _GOVERNING, is_listed) for word in words]
    # «Кнопа» could be a case of «Кноп», but not after «это».
    is_introduced = before in _INTRODUCING and words[-1].istitle() and words[-1].endswith(("а", "я"))
    if is_introduced and not is_listed(undotted(restored[-1].lower())):
        return words
    if restored == words:
        return words
    head = analyses(restored[-1])[0].tag
    for index, word in enumerate(words[:-1]):
        entry = analyses(word)[0]
        if entry.tag.POS == "ADJF" and head.gender and (form := entry.inflect({"nomn", "sing", head.gender})):
            restored[index] = _cased(word, form.word)
    return restored


def _nominative(word: str, is_governed: bool, is_listed: Callable[[str], bool]) -> str:
    parts = word.split("-")
    if len(parts) > 1 and is_listed("".join(plain := [lemmas(undotted(part.lower()))[:2][-1] for part in parts])):
        return "-".join(map(_cased, parts, plain))  # «Человека-паука»
    folded = undotted(word.lower())
    entries: list[Any] = [entry for entry in analyses(word) if entry.tag.case]
    if is_governed:
        entries = [entry for entry in entries if entry.tag.case != "nomn" and "sing" in entry.tag] or entries
    known = [entry for entry in entries if entry.is_known]
    if known and "plur" in known[0].tag and known[0].tag.case == "nomn":
        return word
    # «Тигра» is a name, but «тигра» far more often a case.
    is_a_case = word.islower() and known and all(entry.tag.case != "nomn" for entry in known)
    if listed := next(filter(is_listed, lemmas(folded)[bool(is_a_case) :]), None):
        dotted = (entry.normal_form for entry in known if undotted(entry.normal_form) == listed)
        return _cased(word, next(dotted, listed))
    is_nominative = any(entry.tag.case == "nomn" and entry.score >= entries[0].score / 3 for entry in entries)
    # Of a word that the dictionary lacks, only a few endings are sure to be a case.
    if (
        not entries
        or is_nominative
        or is_listed(folded)
        or not (known or is_governed or re.search("(ом|ку|шу|ого)$", folded))
    ):
        return word
    form = entries[0].inflect({"nomn"})
    # «Вольт» is a name, not some of the volts.
    return _cased(word, form.word) if form and not ("plur" in form.tag and word.istitle()) else word


def _cased(written: str, form: str) -> str:
    """The form, with the capitals and letters of what was written as far as the two agree."""
    if undotted(written.lower()) == form:
        return written  # with its ё, which the dictionary's guess may lack
    pairs = zip(undotted(written.lower()), undotted(form), strict=False)
    same = next((index for index, (a, b) in enumerate(pairs) if a != b), min(len(written), len(form)))
    kept = "".join(new.upper() if old.isupper() else new for old, new in zip(written[:same], form, strict=False))
    return kept + form[same:]


def of_person(name: str) -> str:
    return name
