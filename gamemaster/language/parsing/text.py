"""A sentence as bare letters, so that case, punctuation, spacing and Unicode form make no difference."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from gamemaster.morphology.folding import caseless

# A decomposed Hangul syllable, or any character with its accents.
_CHARACTER = re.compile("[\u1100-\u115f][\u1160-\u11a7][\u11a8-\u11ff]?|.[\u0300-\u036f]*", re.DOTALL)
_APOSTROPHES = "'’ʼ`´"


@dataclass(frozen=True)
class Text:
    source: str
    letters: str  # without spaces
    breaks: frozenset[int]  # where words start and end in `letters`
    origins: tuple[tuple[int, int], ...]  # each letter's span in `source`

    def words(self) -> list[tuple[int, int]]:
        edges = sorted(self.breaks)
        return list(zip(edges, edges[1:], strict=False))

    def word_end(self, start: int) -> int:
        return min((end for end in self.breaks if end > start), default=start)

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.origins[start][0], self.origins[end - 1][1]

    def as_written(self, start: int, end: int) -> str:
        first, last = self.span(start, end)
        return " ".join(unicodedata.normalize("NFC", self.source[first:last]).split())


@lru_cache(maxsize=4096)
def _fold(character: str) -> str | None:
    """None for what parts words; nothing for what is only invisible."""
    if character in _APOSTROPHES:
        return "'"
    if unicodedata.category(character[0]) == "Cf":
        return ""
    folded = caseless(character)
    return "".join(letter for letter in folded if letter.isalnum()) or None


def prepare(source: str) -> Text:
    letters: list[str] = []
    origins: list[tuple[int, int]] = []
    breaks = {0}
    for found in _CHARACTER.finditer(source):
        folded = _fold(found[0])
        if folded == "'" and (len(letters) in breaks or not source[found.end() : found.end() + 1].isalpha()):
            folded = None  # a quotation mark, not the middle of "dad's"
        if folded is None:
            breaks.add(len(letters))
            continue
        for letter in folded:
            letters.append(letter)
            origins.append(found.span())
    return Text(source, "".join(letters), frozenset(breaks | {len(letters)}), tuple(origins))


def words_of(source: str) -> list[str]:
    text = prepare(source)
    return [text.letters[start:end] for start, end in text.words()]
