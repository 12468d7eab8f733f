"""How alike two words sound."""

from rapidfuzz.distance import Indel, Levenshtein

from gamemaster.language.inflection import inflection_of
from gamemaster.language.text import words_of


def likeness(lang: str, a: str, b: str) -> float:
    """1 for words that sound the same, near 0 for words that share nothing. From about 0.7, listeners mix them up."""
    first, second = (inflection_of(lang).sounds(" ".join(words_of(word))) for word in (a, b))
    # The first measure is hard on a changed sound, the second easy on a dropped one.
    return (Levenshtein.normalized_similarity(first, second) + Indel.normalized_similarity(first, second)) / 2
