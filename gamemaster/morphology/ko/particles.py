"""Korean particles after any final sound."""

import re
import unicodedata

from gamemaster.morphology.ko.numbers import sino
from gamemaster.morphology.scripts import is_syllable, jamo_of

_NONE, _RIEUL, _OTHER = range(3)

# Each pair is the form after a consonant, then the form after a vowel.
PARTICLES = (
    "이/가", "은/는", "을/를", "과/와", "아/야", "으로/로", "이랑/랑", "이야/야", "이에요/예요", "이나/나",
    "이라고/라고", "이라는/라는", "이면/면", "이고/고", "이다/다", "이네/네", "이니까/니까", "이라서/라서", "이지/지",
    "이구나/구나", "이었어/였어", "이었다/였다", "이요/요", "이여/여",
)  # fmt: skip
# A grown-up or a team is called by the bare word: 엄마, never 엄마야.
_CALLED_BARE = re.compile(
    r"(엄마|아빠|어머니|아버지|할머니|할아버지|이모|고모|모부|삼촌|숙모|형|형아|누나|언니|오빠|아저씨|아줌마|님|씨|팀|[^가-힣])$"
)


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
    if is_syllable(word[-1]):
        final = jamo_of(word[-1])[2]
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
    if after_consonant == "아" and _CALLED_BARE.search(word):
        return ""
    sound = _final_sound(word)
    if "/" in pair and (sound == _NONE or (sound == _RIEUL and after_consonant.startswith("으"))):
        return after_vowel
    return after_consonant


def with_particle(word: str, pair: str) -> str:
    return word + particle(word, pair)
