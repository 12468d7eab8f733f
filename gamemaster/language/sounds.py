"""How alike two words sound."""

from rapidfuzz.distance import Levenshtein

from gamemaster.language.parsing.lexicon import answers_to
from gamemaster.language.parsing.text import words_of
from gamemaster.morphology import inflection_of


def likeness(lang: str, a: str, b: str) -> float:
    """1 for the same sound or a nickname, near 0 for words that share nothing. From 0.7, listeners mix them up."""
    plain_a, plain_b = (" ".join(words_of(word)) for word in (a, b))
    if plain_a and plain_b and (answers_to(lang, plain_a, plain_b) or answers_to(lang, plain_b, plain_a)):
        return 1.0
    first, second = (inflection_of(lang).sounds(word) for word in (plain_a, plain_b))
    # One is added to the length so that short words a single sound apart, as cat and bat are, count as alike.
    return 1 - Levenshtein.distance(first, second) / (max(len(first), len(second)) + 1)
