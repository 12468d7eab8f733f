"""Turns the bytes of a text file into text, whichever way an editor saved it.

General detectors need a paragraph to go on. A family's file may hold two words, so each candidate encoding is
judged by whether it yields words of its own language.
"""

import codecs
import re
import unicodedata

# UTF-32 LE comes first because its mark begins with that of UTF-16 LE.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_RUSSIAN_WORD = re.compile("[А-ЯЁ]?[а-яё]+|[А-ЯЁ]+")
# Each encoding with its language and the look of a word that was decoded rightly.
_LEGACY = {
    "cp1251": ("ru", _RUSSIAN_WORD),
    "cp949": ("ko", re.compile("[가-힣ㄱ-ㅣA-Za-zＡ-Ｚａ-ｚ]+")),
    "cp1252": ("en", re.compile("(?!.*[À-ÿ]{3})(?=.*[A-Za-z])[A-Za-zÀ-ÿ]+")),
    "cp866": ("ru", _RUSSIAN_WORD),
}
_PIECE = re.compile(r"[^\W\d_]+|[^\x00-\x7f]")
_PUNCTUATION = frozenset("«»„“”‘’–—―…·№×！？，．：、。～０１２３４５６７８９\u00a0\u3000")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FAMILIAR = re.compile("[\t\n\r -~а-яёА-ЯЁ가-힣\u1100-\u11ff]")
# Byte-order marks (joined files have one in the middle), zero-width spaces, DOS's end mark and terminal colours.
_INVISIBLE = re.compile(r"[\ufeff\u200b\x1a]|\x1b\[[0-9;]{0,20}m")
_SAMPLE = 4096
_LEAST_PLAUSIBLE = 0.7


def wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32, if the text that begins with these bytes is in either."""
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the high bytes of its Latin and Cyrillic letters.
    start = start[:_SAMPLE]
    if 0 not in start and 4 not in start:
        return None

    def familiar(encoding: str) -> float:
        text = start.decode(encoding, "replace")
        return len(_FAMILIAR.findall(text)) / len(text)

    best = max("utf-16-le", "utf-16-be", key=familiar)
    return best if familiar(best) >= _LEAST_PLAUSIBLE else None


def decode(data: bytes, lang: str) -> str | None:
    """None when the bytes are not text. `lang` only breaks ties: a Russian file may serve a Korean game."""
    try:
        text: str | None = data.decode(wide_encoding(data) or "utf-8")
    except UnicodeDecodeError:
        text = _decode_legacy(data, lang)
    return None if text is None or _CONTROL.search(text) else text


def tidy(text: str) -> str:
    """Composed letters, plain line ends, and nothing invisible."""
    return unicodedata.normalize("NFC", re.sub("\r\r?\n|\r", "\n", _INVISIBLE.sub("", text)))


def _decode_legacy(data: bytes, lang: str) -> str | None:
    readings = []
    for encoding, (language, word) in _LEGACY.items():
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        share = _plausible_share(text, word)
        if encoding == "cp949":
            share *= _everyday_share(text)
        if share >= _LEAST_PLAUSIBLE:
            readings.append((share + 0.1 * (language == lang), text))
    return max(readings, key=lambda reading: reading[0])[1] if readings else None


def _plausible_share(text: str, word: re.Pattern[str]) -> float:
    pieces = [piece[:64] for piece in _PIECE.findall(text) if not piece.isascii()]
    plausible = sum(len(piece) for piece in pieces if piece in _PUNCTUATION or word.fullmatch(piece))
    return plausible / max(1, sum(map(len, pieces)))


def _everyday_share(text: str) -> float:
    """Almost any two bytes make a syllable in CP949, but real words keep to the older, smaller set of EUC-KR."""
    syllables = re.findall("[가-힣]", text)[:_SAMPLE]
    return sum(len(each.encode("euc-kr")) == 2 for each in syllables) / len(syllables) if syllables else 1.0
