"""English number words."""

import re

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ODD_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth",
    "twelve": "twelfth",
}  # fmt: skip


def number(value: int) -> str:
    """In words, from 0 to 999."""
    if not 0 <= value <= 999:
        return str(value)
    if value < 20:
        return _SMALL.split()[value]
    if value < 100:
        return _TENS.split()[value // 10 - 2] + (f"-{number(value % 10)}" if value % 10 else "")
    return f"{number(value // 100)} hundred" + (f" and {number(value % 100)}" if value % 100 else "")


def ordinal(value: int) -> str:
    def last_word(match: re.Match[str]) -> str:
        return _ODD_ORDINALS.get(match[0]) or re.sub("y$", "ie", match[0]) + "th"

    return re.sub("[a-z]+$", last_word, number(value))
