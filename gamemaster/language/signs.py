"""Spots the words that show what a question is about, as grammars/LANG/signs.toml lists them."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gamemaster.folders import GRAMMARS
from gamemaster.language.parsing.text import Text, prepare
from gamemaster.morphology import inflection_of

_ANY_ENDING = "*"
_LONGEST = 32


class Spot(NamedTuple):
    sign: str
    start: int
    end: int


@cache
def _phrases(lang: str) -> dict[str, list[tuple[str, bool, int]]]:
    """For a phrase's bare letters: its signs, each with whether any ending may follow and the number of words."""
    found = defaultdict(list)
    for sign, phrases in tomllib.loads((GRAMMARS / lang / "signs.toml").read_text("utf-8")).items():
        for phrase in phrases.split(","):
            text = prepare(phrase)
            found[text.letters].append((sign, phrase.strip().endswith(_ANY_ENDING), len(text.words())))
    return dict(found)


def spots(lang: str, text: Text) -> Iterator[Spot]:
    """Where words run together, a phrase of two syllables or more counts inside a word as well."""
    phrases, runs_together, size = _phrases(lang), inflection_of(lang).RUNS_TOGETHER, len(text.letters)
    for start in range(size) if runs_together else sorted(text.breaks):
        for end in range(start + 1, min(size, start + _LONGEST) + 1):
            for sign, is_stem, words in phrases.get(text.letters[start:end], ()):
                is_whole = start in text.breaks and (
                    is_stem or end in text.breaks or text.letters.startswith("'s", end)
                )
                is_whole &= sum(start <= edge < end for edge in text.breaks) <= words
                if is_whole or (runs_together and end - start > 1):
                    yield Spot(sign, start, end)
