"""Lists that have commas between their items and a conjunction before the last."""

from collections.abc import Sequence


def listed(words: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(words[:-1]), words[-1])))
