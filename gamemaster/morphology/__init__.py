"""Word forms: what names and numbers become in a sentence, heard or spoken.

A language is a folder named by its code. It has a module for each protocol below, and whatever those need.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal, Protocol

Gender = Literal["masculine", "feminine", "neuter"]


# What an ending says: a case (as pymorphy names them), "plural", or of a verb "negated", "linking" (another verb
# follows), "told" (an order passed on) and "loose" (also used in mere talk, so it needs a full sentence).
# The lexer adds "guessed" to a phrase that holds a word outside the grammar.
Tags = frozenset[str]
NO_TAGS: Tags = frozenset()
CASES = frozenset({"nomn", "gent", "datv", "accs", "ablt", "loct"})


@dataclass(frozen=True)
class Noun:
    text: str
    gender: Gender | None = None  # None leaves it to the language's guess
    animate: bool | None = None
    plural: bool = False


class Inflection(Protocol):
    """`LANG/inflection.py`: the forms to read and to listen for, which the grammars leave to code."""

    # Whether spaces are unreliable, so that a word may start or end inside a written one.
    RUNS_TOGETHER: bool
    # Whether the verb closes its clause. If not, standing before the verb is a sign of the actor.
    VERB_LAST: bool

    def forms(self, word: str) -> dict[str, Tags]:
        """The forms that "word~" stands for in a grammar: for a verb, only those that can give a command."""

    def usual_forms(self, word: str) -> list[str]:
        """The few of them that a recogniser should listen for, commonest first."""

    def name_forms(self, name: str, gender: Gender | None) -> dict[str, Tags]: ...

    def pet_forms(self, name: str) -> dict[str, Tags]:
        """Forms of the regular diminutives of a name."""

    def owner_forms(self, name: str) -> list[str]:
        """How a player's name says whose a toy is."""

    def dictionary_form(self, name: str) -> str: ...

    def classes(self, word: str) -> tuple[str, ...]:
        """The terminals of common.lark that a word outside the grammar seems to be, the likeliest first."""

    def in_role(self, words: str, role: str, gender: Gender | None) -> str:
        """A name in a role that plain.toml asks for, or in a case."""

    def role_of(self, cases: Tags, particle: str, mark: str | None) -> str:
        """The role for `in_role` that gives another name the same case or particle."""

    def joined(self, before: str, after: str) -> str:
        """Two parts of a sentence, fitted where they meet."""

    def spaced(self, words: list[str]) -> str:
        """Parts of a grammar's phrase as they are written."""

    def gender_of(self, name: str) -> Gender | None: ...

    def number_word(self, value: int, is_label: bool) -> str:
        """As on a die, or as in a soldier's number."""

    def sounds(self, words: str) -> str:
        """One letter for each sound, for comparing words by ear."""


# What a word may be in a new name: a creature or a person, any other noun, a word that describes the next one,
# perhaps a name, or no part of one.
Sort = Literal["being", "thing", "modifier", "doubtful", "stray"]


class Naming(Protocol):
    """`LANG/naming.py`: words that may be a new name, in whatever form the sentence gave them."""

    def sort_of(self, word: str) -> Sort: ...

    def describes(self, word: str) -> bool:
        """Whether a word for a quality is in the form that stands before a noun."""

    def lemmas(self, word: str) -> list[str]:
        """What the word might be a form of, for looking it up in a list."""

    def may_end(self, stem: str, ending: str, is_last: bool) -> bool:
        """Whether an unknown word is this stem with this particle. `is_last`: it closes the sentence."""

    def plain(self, words: list[str], before: str, is_listed: Callable[[str], bool]) -> list[str]:
        """A name's words in their dictionary form. `before` is the word before them."""

    def of_person(self, name: str) -> str:
        """A player's name without what speech adds to it."""


class Realisation(Protocol):
    """`LANG/realisation.py`: fits names and numbers into a spoken line (surface realisation).

    A form is what follows a colon in a placeholder. An unknown one raises ValueError.
    """

    def label(self, noun: Noun, number: int | None, colour: str | None, spoken: bool) -> Noun:
        """A figure's name, with what tells it from the others."""

    def nouns(self, nouns: Sequence[Noun], either: bool, form: str | None) -> str:
        """One noun or a list, joined by "or" when `either`; or a word that agrees with them."""

    def predicate(self, nouns: Sequence[Noun], either: bool, form: str | None, after: str) -> str:
        """The line's own text after the nouns. Its verbs are written in the singular, and fitted to a plural."""

    def number(self, value: int, form: str | None) -> str: ...

    def join(self, before: str, word: str, after: str) -> tuple[str, str, str]:
        """A word and the line's own text on both sides of it, fitted to each other."""


class Transliteration(Protocol):
    """`LANG/transliteration.py`: a synthesiser skips or spells out the letters that it does not know."""

    def respell(self, name: str) -> str:
        """The name in the language's own script. Latin letters stay: every voice makes something of them."""


def inflection_of(lang: str) -> Inflection:
    return _module(lang, "inflection")


def naming_of(lang: str) -> Naming:
    return _module(lang, "naming")


def realisation_of(lang: str) -> Realisation:
    return _module(lang, "realisation")


def transliteration_of(lang: str) -> Transliteration:
    return _module(lang, "transliteration")


def _module(lang: str, job: str) -> Any:
    return import_module(f"{__name__}.{lang}.{job}")
