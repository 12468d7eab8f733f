"""Folds away the differences of spelling that mean nothing: case, Unicode form, and the dots of ё."""

import unicodedata


def undotted(text: str) -> str:
    """Most people write ё as е."""
    return text.replace("ё", "е")


def caseless(text: str) -> str:
    return undotted(unicodedata.normalize("NFKC", text).casefold())


def folded(word: str) -> str:
    """What `Machine Gun`, `machine-gun` and `machinegun` have in common."""
    return "".join(filter(str.isalnum, caseless(word))).replace("armored", "armoured")


def spellings(word: str) -> list[str]:
    """As it is, with the dots of ё on each е in turn, and without any: a dictionary may list just one of these."""
    dotted = [word[:at] + "ё" + word[at + 1 :] for at, letter in enumerate(word) if letter == "е"]
    return [word, *dotted, undotted(word)]
