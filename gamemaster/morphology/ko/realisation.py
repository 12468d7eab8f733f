"""Korean in a line. A particle written after a placeholder is refitted to the word that goes there."""

import re
from collections.abc import Sequence

from gamemaster.morphology import Noun
from gamemaster.morphology.ko import numbers
from gamemaster.morphology.ko.particles import PARTICLES, particle, with_particle

# 야 after a name is read as the copula (이야/야); calling somebody is written 아 or 아/야.
_PAIRS = {form: pair for pair in PARTICLES for form in pair.split("/")}
_PARTICLE = re.compile(r"([가-힣]+)(?:/[가-힣]+|\([가-힣]+\))?")


def label(noun: Noun, number: int | None, colour: str | None, spoken: bool) -> Noun:
    # Aloud, 일 번 and 이 번 are hard to tell apart, and the second also means "this time".
    numeral = None if number is None else numbers.ordinal(number) if spoken else f"{number}번"
    return Noun(" ".join(filter(None, (colour, numeral, noun.text))))


def nouns(nouns: Sequence[Noun], either: bool, form: str | None) -> str:
    words = [noun.text for noun in nouns]
    if len(words) > 1:
        words[-2:] = [f"{with_particle(words[-2], '이나/나' if either else '이랑/랑')} {words[-1]}"]
    if form is None:
        return ", ".join(words)
    if not re.fullmatch("[가-힣]+/[가-힣]+", form):
        raise ValueError(form)
    return with_particle(", ".join(words), form)


def predicate(nouns: Sequence[Noun], either: bool, form: str | None, after: str) -> str:
    return after


def number(value: int, form: str | None) -> str:
    if form is None:
        return numbers.native(value)
    if form == "sino":
        return numbers.sino(value)
    if form == "ordinal":
        return numbers.ordinal(value)
    if not re.fullmatch("[가-힣]+", form):
        raise ValueError(form)
    return numbers.counted(value, form)


def join(before: str, word: str, after: str) -> tuple[str, str, str]:
    written = _PARTICLE.match(after)
    if not written:
        return before, word, after
    for tail in ("", "는", "도", "만", "은"):
        stem = written[1].removesuffix(tail)
        if stem in _PAIRS and stem + tail == written[1]:
            return before, word, particle(word, _PAIRS[stem]) + tail + after[written.end() :]
    return before, word, after
