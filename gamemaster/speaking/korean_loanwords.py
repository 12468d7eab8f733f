"""Toy names in other letters, written in Hangul, so that a voice that knows only Korean does not skip them."""

import re
import unicodedata

_LETTER_NAMES = (
    "에이 비 씨 디 이 에프 지 에이치 아이 제이 케이 엘 엠 엔 오 피 큐 알 에스 티 유 브이 더블유 엑스 와이 지"
)
_ENGLISH_DIGITS = "제로 원 투 쓰리 포 파이브 식스 세븐 에잇 나인"
# Each group of letters, with a syllable that shows its sound.
_CONSONANTS = {
    **{"gг": "그", "nн": "느", "dд": "드", "lrлр": "르", "mм": "므", "bvwбв": "브", "sсшщ": "스", "jzжз": "즈"},
    **{"цч": "츠", "ckqxк": "크", "tт": "트", "fpпф": "프", "hх": "흐"},
}
_VOWELS = {"aа": "아", "eеэ": "에", "iyиый": "이", "oо": "오", "uу": "우", "я": "야", "ю": "유", "ё": "요"}
_JAMO = {
    letter: unicodedata.normalize("NFD", syllable)[place]
    for place, table in enumerate((_CONSONANTS, _VOWELS))
    for letters, syllable in table.items()
    for letter in letters
}
_ONSET, _VOWEL = "[\u1100-\u1112]", "[\u1161-\u1175]"
_NO_ONSET, _NO_VOWEL = "\u110b", "\u1173"  # the two halves of 으


def spell_initials(text: str) -> str:
    """R2 becomes 알투, which is also the reading that chooses the particle after it."""

    def spell(found: re.Match[str]) -> str:
        letters = "".join(_LETTER_NAMES.split()[ord(letter) - ord("A")] for letter in found[1])
        return letters + (_ENGLISH_DIGITS.split()[int(found[2])] if found[2] else "")

    return re.sub(r"(?<![A-Za-z])([A-Z]{1,3})(?![A-Za-z])([0-9](?![0-9]))?", spell, text)


def sound_out(text: str) -> str:
    """Latin and Cyrillic letters, one by one. Rough, and only for words that no dictionary knew."""
    jamo = "".join(_JAMO.get(letter, letter) for letter in re.sub("[ьъ]", "", text.lower()))
    jamo = re.sub(f"({_ONSET})\\1+", r"\1", jamo)
    jamo = re.sub(f"(?<={_ONSET})(?!{_VOWEL})", _NO_VOWEL, jamo)
    return unicodedata.normalize("NFC", re.sub(f"(?<!{_ONSET})(?={_VOWEL})", _NO_ONSET, jamo))
