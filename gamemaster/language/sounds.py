"""How alike two words sound."""

from rapidfuzz.distance import Levenshtein

from gamemaster.language.inflection import inflection_of
from gamemaster.language.text import words_of


def likeness(lang: str, a: str, b: str) -> float:
    """1 for words that sound the same, near 0 for words that share nothing. From 0.7, listeners mix them up."""
    first, second = (inflection_of(lang).sounds(" ".join(words_of(word))) for word in (a, b))
    # One is added to the length so that short words a single sound apart, as cat and bat are, count as alike.
    return 1 - Levenshtein.distance(first, second) / (max(len(first), len(second)) + 1)
