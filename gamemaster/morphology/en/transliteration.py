"""Korean and Russian names in Latin letters."""

from gamemaster.morphology.scripts import CYRILLIC_WORD, from_hangul

_JAMO = (
    "g kk n d tt r m b pp s ss - j jj ch k t p h",
    "a e ya ye o e yo ye o wa we we yo u wo we wi yu u i i",
    "- k k k n n n t l k m l l l p l m p p t t ng t t k t p t",
)
_RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_ROMAN_SOUNDS = "a b v g d e yo zh z i y k l m n o p r s t u f h ts ch sh sh - y - e yu ya"
_ROMAN = dict(zip(_RUSSIAN, _ROMAN_SOUNDS.split(), strict=True))


def respell(name: str) -> str:
    return CYRILLIC_WORD.sub(lambda word: _from_cyrillic(word[0]), from_hangul(name, _JAMO))


def _from_cyrillic(word: str) -> str:
    return "".join(_ROMAN[letter] for letter in word.lower()).replace("-", "").capitalize()
