"""What each language does to a word that is put into a line. A new language adds one module here."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol, cast

from gamemaster.rules.table import Gender


@dataclass(frozen=True)
class Noun:
    text: str
    gender: Gender | None = None  # None leaves it to the language's guess
    animate: bool | None = None
    plural: bool = False


class Tongue(Protocol):
    """A form is what follows a colon in a placeholder. An unknown one raises ValueError."""

    def label(self, noun: Noun, number: int | None, colour: str | None, spoken: bool) -> Noun:
        """A figure's name, with what tells it from the others."""

    def nouns(self, nouns: Sequence[Noun], either: bool, form: str | None) -> str:
        """One noun or a list, joined by "or" when `either`; or a word that agrees with them."""

    def number(self, value: int, form: str | None) -> str: ...

    def join(self, before: str, word: str, after: str) -> tuple[str, str, str]:
        """A word and the line's own text on both sides of it, fitted to each other."""


def tongue(lang: str) -> Tongue:
    return cast(Tongue, import_module(f"{__name__}.{lang}"))


def listed(words: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(words[:-1]), words[-1])))
