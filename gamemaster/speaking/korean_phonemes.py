"""Korean spelling to phonemes, for synthesisers that cannot read Hangul."""

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from gamemaster.speaking.korean_loanwords import sound_out, spell_initials

# Each list is in Unicode's order of jamo. Phonemes are named as the MBROLA voice hn1 names them, in X-SAMPA.
_ONSETS = r"k k_> n t t_> 4 m p p_> s s_> - ts\ ts\_> ts\_h k_h t_h p_h h".split()  # noqa: SIM905
_VOWELS = r"a E ja jE V e jV je o wa wE 2 jo u wV we wi ju M M\i i".split()  # noqa: SIM905
# The pronunciation rules should leave only seven codas, but miss some in made-up names.
_CODA_SOUNDS = {" ": "", "k": "k_}", "n": "n_}", "t": "t_}", "l": "l_}", "m": "m_}", "p": "p_}", "N": "N"}
_CODAS = [_CODA_SOUNDS[sound] for sound in " kkknnntlkmlllplmppttNttktpt"]
_VOICED = {"k": "g", "t": "d", "p": "b", "ts\\": "dz\\"}
_VOICING_CODAS = ("", "n_}", "l_}", "m_}", "N")
_CARRIED_OVER = {"k_}": "g", "n_}": "n", "t_}": "d", "m_}": "m", "p_}": "b"}
_IPA = {
    **{"k_>": "k", "t_>": "t", "p_>": "p", "s_>": "s", "ts\\_>": "ʨ", "4": "ɾ", "s\\": "ɕ", "g": "ɡ"},
    **{"ts\\": "ʨ", "dz\\": "ʥ", "ts\\_h": "ʨʰ", "k_h": "kʰ", "t_h": "tʰ", "p_h": "pʰ"},
    **{"k_}": "k", "n_}": "n", "t_}": "t", "l_}": "l", "m_}": "m", "p_}": "p", "N": "ŋ"},
    **{"E": "ɛ", "jE": "jɛ", "wE": "wɛ", "V": "ʌ", "jV": "jʌ", "wV": "wʌ", "2": "we", "M": "ɯ", "M\\i": "ɰi"},
}


@dataclass(frozen=True)
class Syllable:
    onset: str
    vowel: str
    coda: str


Word = list[Syllable]


@cache
def _pronouncer() -> Any:
    from ko_speech_tools import G2p

    return G2p()


def _syllables(word: str) -> Word:
    found: Word = []
    for letter in word:
        rest, coda = divmod(ord(letter) - ord("가"), 28)
        onset, vowel = _ONSETS[rest // 21].replace("-", ""), _VOWELS[rest % 21]
        if found and found[-1].coda in _VOICING_CODAS:
            onset = _VOICED.get(onset, onset)
        if found and found[-1].coda == "l_}" and onset == "4":
            onset = "l"
        if onset == "s" and (vowel[0] in "ij" or vowel == "wi"):
            onset = "s\\"
        found.append(Syllable(onset, vowel, _CODAS[coda]))
    return found


def phrases(text: str) -> list[tuple[list[Word], str]]:
    """The words between punctuation marks, each run with the mark that ends it."""
    found = []
    for phrase, mark in re.findall(r"([^.,!?]+)([.,!?]?)", spell_initials(re.sub("[:;—…]", ",", text))):
        # Word by word, as in careful speech: across a space the rules would turn 넷 나왔어 into 넨 나와써.
        words = re.findall("[가-힣]+", " ".join(sound_out(_pronouncer()(word)) for word in phrase.split()))
        if words:
            found.append(([_syllables(word) for word in words], mark or "."))
    return found


def ipa(text: str) -> str:
    def spell(word: Word) -> str:
        sounds = [[_IPA.get(sound, sound) for sound in (each.onset, each.vowel, each.coda)] for each in word]
        sounds[0].insert(1, "ˈ")
        return "".join(sound for syllable in sounds for sound in syllable)

    return " ".join(" ".join(map(spell, words)) + mark for words, mark in phrases(text))


def _onset_length(onset: str) -> int:
    if onset.endswith(("_>", "_h")) or onset.startswith("s"):
        return 95
    return {"4": 35, "k": 65, "t": 60, "p": 60, "ts\\": 75}.get(onset, 50)


def _joined(words: list[Word]) -> list[Word]:
    """Runs the words together as a speaker does. hn1 has no diphones for the joints that speakers avoid."""
    joined = [list(word) for word in words]
    for before, word in zip([None, *joined], joined, strict=False):
        first, coda = word[0], before[-1].coda if before else ""
        if before and not first.onset and coda in _CARRIED_OVER:
            before[-1], word[0] = replace(before[-1], coda=""), replace(first, onset=_CARRIED_OVER[coda])
        elif coda in ("l_}", "N"):
            word[0] = replace(first, onset=_VOICED.get(first.onset, first.onset))
        for index, each in enumerate(word):
            if each.onset == "s\\" and (each.vowel != "i" or (not before and not index)):
                word[index] = replace(each, onset="s")
    return joined


def mbrola_score(text: str, pitch: float) -> str:
    """A .pho file: a phoneme a line, with its milliseconds and points of pitch."""
    lines = ["_ 80"]
    for words, mark in phrases(text):
        for place, word in enumerate(_joined(words)):
            level = pitch * (1.06 - 0.12 * place / len(words))
            for index, syllable in enumerate(word):
                ends_word = index == len(word) - 1
                ends_phrase = ends_word and place == len(words) - 1
                # Seoul speech starts a word low, or high after a tense sound, and raises its last syllable.
                tense = syllable.onset.endswith(("_>", "_h")) or syllable.onset[:1] in ("s", "h")
                start = 1.1 if tense else (0.94 if index == 0 else 1.03)
                end = {".": 0.76, "!": 0.85, "?": 1.35, ",": 1.08}[mark] if ends_phrase else 1.1 if ends_word else start
                length = (75 if syllable.coda else 92) + 30 * (syllable.vowel[0] in "jw2") + 70 * ends_phrase
                if syllable.onset:
                    lines.append(f"{syllable.onset} {_onset_length(syllable.onset)}")
                lines.append(f"{syllable.vowel} {length} 10 {level * start:.0f} 90 {level * end:.0f}")
                if syllable.coda:
                    lines.append(f"{syllable.coda} {65 + 40 * ends_phrase}")
        lines.append("_ 200")
    return "\n".join(lines) + "\n"
