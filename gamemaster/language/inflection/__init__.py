"""What the grammars leave to code: one small module a language, each with the members of `Inflection`."""

from importlib import import_module
from typing import Protocol, cast

from gamemaster.rules.table import Gender

# What an ending says: a case (as pymorphy names them), "plural", or of a verb "negated", "linking" (another verb
# follows), "told" (an order passed on) and "loose" (also used in mere talk, so it needs a full sentence).
# The lexer adds "guessed" to a phrase that holds a word outside the grammar.
Tags = frozenset[str]
NO_TAGS: Tags = frozenset()
CASES = frozenset({"nomn", "gent", "datv", "accs", "ablt", "loct"})


class Inflection(Protocol):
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


def inflection_of(lang: str) -> Inflection:
    return cast(Inflection, import_module(f"{__name__}.{lang}"))
