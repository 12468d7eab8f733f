"""Loads a language's Lark files as patterns that can both match words and list them."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from lark import Tree
from lark.load_grammar import load_grammar

from gamemaster.folders import GRAMMARS
from gamemaster.language.parsing.compiled import kept

# After a word in a grammar: "with its endings".
INFLECTED = "~"
_MOST_REPEATS = 8
_OF_GAME = "__of_"


@dataclass(eq=False, slots=True)
class Word:
    """A literal word, or a terminal of common.lark that stands for a class of words."""

    key: str


@dataclass(eq=False, slots=True)
class Sequence:
    items: list["Pattern"]


@dataclass(eq=False, slots=True)
class Choice:
    options: list["Pattern"]
    labels: list[str | None]
    # These options, then those added by %extend, which are read but never listed for a recogniser.
    every: list[tuple["Pattern", str | None]] = field(default_factory=list)
    # Which of them can start with a word, so that matching never tries the others.
    starts: dict[str, list[int]] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Repeat:
    item: "Pattern"
    least: int
    most: int


@dataclass(eq=False, slots=True)
class Rule:
    name: str


Pattern = Word | Sequence | Choice | Repeat | Rule


class Grammar:
    def __init__(self, source: str, name: str) -> None:
        self.literals: set[str] = set()
        # Not public, so pyproject.toml caps Lark. `Lark.rules` has the options and repeats multiplied out.
        definitions = load_grammar(source, name, [], False)[0].rule_defs
        self.rules = {str(rule): self._choice(tree) for rule, _, tree, _ in definitions}
        for name in [name for name in self.rules if _OF_GAME in name]:
            own, shared = self.rules.pop(name), self.rules[name.partition(_OF_GAME)[0]]
            shared.every[len(shared.options) : len(shared.options)] = own.every
            shared.options += own.options
            shared.labels += own.labels
        for rule in self.rules.values():
            self._first_words(rule)

    def _choice(self, tree: Any) -> Choice:
        choice = Choice([], [])
        for option in tree.children:
            is_labelled = option.data == "alias"
            if option.data == "expansions":
                choice.every += self._choice(option).every
            else:
                choice.options.append(self._pattern(option.children[0] if is_labelled else option))
                choice.labels.append(str(option.children[1].name) if is_labelled else None)
        choice.every[:0] = zip(choice.options, choice.labels, strict=True)
        return choice

    def _pattern(self, tree: Tree[Any]) -> Pattern:
        first = tree.children[0]
        if tree.data == "expansions":
            return self._choice(tree)
        if tree.data == "expansion":
            return _sequence([self._pattern(child) for child in tree.children])
        if tree.data == "maybe":
            return Repeat(self._pattern(first), 0, 1)
        if tree.data == "expr":
            operator, *counts = map(str, tree.children[1:])
            bounds = {"?": (0, 1), "*": (0, _MOST_REPEATS), "+": (1, _MOST_REPEATS)}
            return Repeat(self._pattern(first), *(bounds.get(operator) or (int(counts[0]), int(counts[-1]))))
        if not isinstance(first, Tree):
            return Word(str(first.name)) if first.is_term else Rule(str(first.name))
        words = str(first.children[0]).strip('"').split()
        self.literals.update(words)
        return _sequence([Word(word) for word in words])

    def _first_words(self, pattern: Pattern) -> tuple[set[str], bool]:
        """What the pattern can start with, and whether it can be empty. Fills in each Choice's index."""
        match pattern:
            case Word():
                return {pattern.key}, False
            case Rule():
                return self._first_words(self.rules[pattern.name])
            case Repeat():
                return self._first_words(pattern.item)[0], pattern.least == 0
            case Sequence():
                first: set[str] = set()
                is_empty = True
                for item in pattern.items:
                    words, is_optional = self._first_words(item)
                    if is_empty:
                        first |= words
                    is_empty &= is_optional
                return first, is_empty
        if not pattern.starts:
            for index, (option, _) in enumerate(pattern.every):
                words, is_empty = self._first_words(option)
                if is_empty:
                    raise ValueError(f"an alternative that starts with {sorted(words)[:5]} must need some word")
                for word in words:
                    pattern.starts.setdefault(word, []).append(index)
        return set(pattern.starts), False


def _sequence(items: list[Pattern]) -> Pattern:
    return items[0] if len(items) == 1 else Sequence(items)


@cache
def grammar_of(lang: str) -> Grammar:
    return kept("grammar", lang, lambda: _compiled(lang))


@cache
def part_of(lang: str, part: str) -> Grammar:
    """The grammar `PART/slots.lark`. It stands alone, so that it is loaded only when a sentence needs it."""
    file = GRAMMARS / lang / part / "slots.lark"
    return kept(f"{part}-grammar", lang, lambda: Grammar(file.read_text("utf-8"), f"grammars/{lang}/{part}"))


def _compiled(lang: str) -> Grammar:
    """A language's files share one set of rules, on top of common.lark."""
    # A rule must be defined before rare.lark extends it.
    own = sorted((GRAMMARS / lang).glob("*.lark"), key=lambda file: (file.stem == "rare", file.name))
    files = [GRAMMARS / "common.lark", *own]
    # Unlike the rare wordings, a game's own are listened for. So they are read as rules of their own, and then joined.
    games = (
        re.sub(r"(?m)^%extend (\w+)", rf"\1{_OF_GAME}{file.stem}", file.read_text("utf-8"))
        for file in sorted((GRAMMARS / lang / "games").glob("*.lark"))
    )
    return Grammar("\n".join([*(file.read_text("utf-8") for file in files), *games]), f"grammars/{lang}")
