"""Words as a family types them, in an argument or a file."""

import unicodedata


def folded(word: str) -> str:
    """What `Machine Gun`, `machine-gun` and `machinegun` have in common."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", word).casefold()))
    return letters.replace("ё", "е").replace("armored", "armoured")


def shown(value: object, longest: int = 60) -> str:
    """A user's value, fit for one line of a message."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "..."
    if isinstance(value, dict | list):
        return "{...}" if isinstance(value, dict) else "[...]"
    return "".join(each if each.isprintable() else "?" for each in str(value)[:longest])
