"""Korean particles after any final sound, and the two sets of number words."""

import re
import unicodedata

_FIRST_SYLLABLE, _LAST_SYLLABLE = ord("가"), ord("힣")
_NONE, _RIEUL, _OTHER = range(3)

# Each pair is the form after a consonant, then the form after a vowel.
PARTICLES = (
    "이/가", "은/는", "을/를", "과/와", "아/야", "으로/로", "이랑/랑", "이야/야", "이에요/예요", "이나/나",
    "이라고/라고", "이라는/라는", "이면/면", "이고/고", "이다/다", "이네/네", "이니까/니까", "이라서/라서", "이지/지",
    "이구나/구나", "이었어/였어", "이었다/였다", "이요/요", "이여/여",
)  # fmt: skip

_SINO = "영일이삼사오육칠팔구"
_NATIVE = ("", "하나", "둘", "셋", "넷", "다섯", "여섯", "일곱", "여덟", "아홉")
_NATIVE_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
_BEFORE_COUNTER = {"하나": "한", "둘": "두", "셋": "세", "넷": "네"}
_SINO_COUNTERS = frozenset({"점", "분", "호", "라운드", "초", "회", "단계"})


def _final_sound(word: str) -> int:
    """How the word ends when it is read aloud."""
    word = "".join(letter for letter in unicodedata.normalize("NFC", word) if letter.isalnum() or letter == " ").strip()
    if not word:
        return _NONE
    if digits := re.search(r"[0-9]+$", word):
        # R2 and K9 are read with English digits; "티라노 3" and "T34" with Korean ones.
        if re.search(r"[A-Za-z][0-9]$", word):
            return _OTHER if word[-1] in "179" else _NONE
        return _final_sound(sino(int(digits[0][-8:])))
    if _FIRST_SYLLABLE <= ord(word[-1]) <= _LAST_SYLLABLE:
        final = (ord(word[-1]) - _FIRST_SYLLABLE) % 28
        return _NONE if final == 0 else _RIEUL if final == 8 else _OTHER
    last = word.split()[-1]
    if re.search(r"(^|[^A-Za-z])[A-Za-z]$|(^|[^A-Z])[A-Z]{1,3}$", last):  # spelled out: 엘, 알, 엠, 엔
        return _RIEUL if last[-1] in "LRlr" else _OTHER if last[-1] in "MNmn" else _NONE
    last = last.lower()
    if re.search(r"(le?|ль?)$", last):
        return _RIEUL
    if re.search(r"(m|n|ng|ck|[aeiou][mn]e|(^|[^aeiou])[aeiou][bkpt]|[мн]ь?|[аеёиоуыэюя][кпт])$", last):
        return _OTHER
    return _NONE


def particle(word: str, pair: str) -> str:
    """The form of a pair such as "이/가" that follows the word. The pair may be written in either order."""
    after_consonant, _, after_vowel = pair.partition("/")
    if f"{after_vowel}/{after_consonant}" in PARTICLES:
        after_consonant, after_vowel = after_vowel, after_consonant
    sound = _final_sound(word)
    if "/" in pair and (sound == _NONE or (sound == _RIEUL and after_consonant.startswith("으"))):
        return after_vowel
    return after_consonant


def with_particle(word: str, pair: str) -> str:
    return word + particle(word, pair)


def sino(value: int) -> str:
    """일, 이, 삼: for points, minutes, rounds and a figure's number."""
    if not 0 < value < 100_000_000:
        return "영" if value == 0 else str(value)
    words = ""
    for size, unit in ((10_000, "만"), (1000, "천"), (100, "백"), (10, "십")):
        count, value = divmod(value, size)
        if count:
            words += (sino(count) if count > 1 else "") + unit
    return words + (_SINO[value] if value else "")


def native(value: int, before_counter: bool = False) -> str:
    """하나, 둘, 셋, or 한, 두, 세 before a counter. Outside 1 to 99 there are only Sino-Korean words."""
    if not 0 < value < 100:
        return sino(value)
    if before_counter and value == 20:
        return "스무"
    ones = _NATIVE[value % 10]
    return _NATIVE_TENS[value // 10] + (_BEFORE_COUNTER.get(ones, ones) if before_counter else ones)


def counted(value: int, counter: str) -> str:
    """The number as its counter needs it: 두 번 (twice), 세 칸, but 삼 점 and 십 분."""
    return f"{sino(value) if counter in _SINO_COUNTERS else native(value, True)} {counter}"


def ordinal(value: int) -> str:
    return "첫 번째" if value == 1 else f"{native(value, True)} 번째"
