"""The pronunciation lexicon: every word form of a language's grammar, with its sounds."""

from functools import cache

from gamemaster.hearing.spelling import Spelling, folded
from gamemaster.language.parsing.lexicon import lexicon_of


@cache
def pronunciations(spelling: Spelling) -> dict[str, str]:
    """By folded word. There are tens of thousands, so every table and moment shares them."""
    words = {folded(word) for form in lexicon_of(spelling.lang).spellings for word in form.split()}
    return {word: spelling.fine_sounds(word) for word in sorted(words - {""})}
