"""Respells a name in the narrator's script, since a synthesiser skips or spells out letters that it does not know.

Latin letters are left alone: every voice makes something of them.
"""

import re

_HANGUL = re.compile("[가-힣]+")
_CYRILLIC = re.compile("[а-яё]+", re.IGNORECASE)
_FIRST_SYLLABLE = ord("가")

# In Unicode's order: onsets, vowels, finals. A dash is no sound.
_JAMO = {
    "en": (
        "g kk n d tt r m b pp s ss - j jj ch k t p h",
        "a e ya ye o e yo ye o wa we we yo u wo we wi yu u i i",
        "- k k k n n n t l k m l l l p l m p p t t ng t t k t p t",
    ),
    "ru": (
        "г к н д т р м б п с с - дж ч ч к т п х",
        "а э я е о э ё е о ва вэ вэ ё у во вэ ви ю ы и и",
        "- к к к н н н т ль к м ль ль ль п ль м п п т т н т т к т п т",
    ),
}
_RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_ROMAN_SOUNDS = "a b v g d e yo zh z i y k l m n o p r s t u f h ts ch sh sh - y - e yu ya"
_ROMAN = dict(zip(_RUSSIAN, _ROMAN_SOUNDS.split(), strict=True))
_ONSETS = dict(
    zip("бвгджзклмнпрстфхцчшщ", (7, 7, 0, 3, 12, 12, 15, 5, 6, 2, 17, 5, 9, 16, 17, 18, 14, 14, 9, 9), strict=True)
)
_VOWELS = dict(zip("аеёиоуыэюяй", (0, 5, 12, 20, 8, 13, 18, 5, 17, 2, 20), strict=True))
_FINALS = {"л": 8, "м": 16, "н": 4}
_SILENT_ONSET, _FILLER_VOWEL = 11, 18


def respell(name: str, lang: str) -> str:
    if lang in _JAMO:
        name = _HANGUL.sub(lambda word: _from_hangul(word[0], lang), name)
    if lang == "en":
        return _CYRILLIC.sub(
            lambda word: "".join(_ROMAN[c] for c in word[0].lower()).replace("-", "").capitalize(), name
        )
    return _CYRILLIC.sub(lambda word: _to_hangul(word[0]), name) if lang == "ko" else name


def _from_hangul(word: str, lang: str) -> str:
    onsets, vowels, finals = (row.split() for row in _JAMO[lang])
    sounds = ""
    for syllable in word:
        onset, rest = divmod(ord(syllable) - _FIRST_SYLLABLE, 21 * 28)
        sounds += onsets[onset] + vowels[rest // 28] + finals[rest % 28]
    return sounds.replace("-", "").capitalize()


def _to_hangul(word: str) -> str:
    syllables = ""
    consonants, vowels = "".join(_ONSETS), "".join(_VOWELS)
    pattern = f"([{consonants}]?)(?:([{vowels}])([лмн](?![{vowels}]))?)?"
    for onset, vowel, final in re.findall(pattern, re.sub("[ьъ]", "", word.lower())):
        if onset or vowel:
            code = _ONSETS.get(onset, _SILENT_ONSET) * 21 + _VOWELS.get(vowel, _FILLER_VOWEL)
            syllables += chr(_FIRST_SYLLABLE + code * 28 + _FINALS.get(final, 0))
    return syllables or word
