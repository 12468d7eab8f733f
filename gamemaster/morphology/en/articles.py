"""The English indefinite article."""

import re


def with_article(words: str) -> str:
    """An axe, a sword, an eight, a one."""
    vowel_sound = re.match("(?!one|uni|use|eu)[aeiou]|hour", words, re.IGNORECASE)
    return f"{'an' if vowel_sound else 'a'} {words}"
