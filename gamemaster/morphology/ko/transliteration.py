"""Russian names in Hangul."""

import re

from gamemaster.morphology.scripts import CYRILLIC_WORD, syllable_of

# The nearest jamo to each letter, by its place in Unicode's order.
_ONSETS = dict(
    zip("бвгджзклмнпрстфхцчшщ", (7, 7, 0, 3, 12, 12, 15, 5, 6, 2, 17, 5, 9, 16, 17, 18, 14, 14, 9, 9), strict=True)
)
_VOWELS = dict(zip("аеёиоуыэюяй", (0, 5, 12, 20, 8, 13, 18, 5, 17, 2, 20), strict=True))
_FINALS = {"л": 8, "м": 16, "н": 4}
_SILENT_ONSET, _FILLER_VOWEL = 11, 18


def respell(name: str) -> str:
    return CYRILLIC_WORD.sub(lambda word: _from_cyrillic(word[0]), name)


def _from_cyrillic(word: str) -> str:
    syllables = ""
    consonants, vowels = "".join(_ONSETS), "".join(_VOWELS)
    pattern = f"([{consonants}]?)(?:([{vowels}])([лмн](?![{vowels}]))?)?"
    for onset, vowel, final in re.findall(pattern, re.sub("[ьъ]", "", word.lower())):
        if onset or vowel:
            syllables += syllable_of(
                _ONSETS.get(onset, _SILENT_ONSET), _VOWELS.get(vowel, _FILLER_VOWEL), _FINALS.get(final, 0)
            )
    return syllables or word
