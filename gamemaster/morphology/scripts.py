"""What any language needs to know of Cyrillic and Hangul, since a toy's name may be written in either."""

import re

CYRILLIC_WORD = re.compile("[а-яё]+", re.IGNORECASE)
_HANGUL_WORD = re.compile("[가-힣]+")
_FIRST_SYLLABLE = ord("가")
_VOWELS, _FINALS = 21, 28


def is_syllable(letter: str) -> bool:
    return "가" <= letter <= "힣"


def jamo_of(syllable: str) -> tuple[int, int, int]:
    """The onset, vowel and final of a Hangul syllable, each by its place in Unicode's order. Final 0 is none."""
    onset, rest = divmod(ord(syllable) - _FIRST_SYLLABLE, _VOWELS * _FINALS)
    return onset, *divmod(rest, _FINALS)


def syllable_of(onset: int, vowel: int, final: int) -> str:
    return chr(_FIRST_SYLLABLE + (onset * _VOWELS + vowel) * _FINALS + final)


def from_hangul(text: str, spellings: tuple[str, str, str]) -> str:
    """Respells the Hangul words. `spellings` lists onsets, vowels and finals in Unicode's order; a dash is no sound."""
    rows = [row.split() for row in spellings]

    def respelled(word: re.Match[str]) -> str:
        sounds = (row[at] for syllable in word[0] for row, at in zip(rows, jamo_of(syllable), strict=True))
        return "".join(sounds).replace("-", "").capitalize()

    return _HANGUL_WORD.sub(respelled, text)
