"""Word forms and what each may stand for: a grammar's own words, and the names at a table."""

import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from gamemaster.folders import GRAMMARS
from gamemaster.language.parsing.compiled import kept
from gamemaster.language.parsing.grammar import INFLECTED, Grammar, grammar_of, part_of
from gamemaster.language.parsing.text import words_of
from gamemaster.morphology import NO_TAGS, Tags, inflection_of
from gamemaster.morphology.folding import undotted
from gamemaster.rules.table import Table

# A name wins over another word for the same animal, that over a grammar word, and that over a made-up nickname.
_NAME_COST, _SYNONYM_COST, _NICKNAME_COST = -0.1, -0.02, 0.1


class Entry(NamedTuple):
    key: str  # a grammar's literal, or one of the terminals TOY, PLAYER and OWN_WEAPON
    tags: Tags = NO_TAGS
    spaces: int = 0
    meaning: str | None = None  # of a name: the unit, side or weapon
    cost: float = 0.0


class Lexicon:
    """Entries by their letters, without spaces."""

    def __init__(self) -> None:
        self.entries: dict[str, list[Entry]] = {}
        self.spellings: set[str] = set()
        self.longest = 0

    def add(self, form: str, key: str, tags: Tags = NO_TAGS, meaning: str | None = None, cost: float = 0.0) -> None:
        plain = undotted(form).replace("-", " ")
        words = plain.split() if meaning is None else words_of(form)
        letters = "".join(words)
        entry = Entry(key, tags, len(words) - 1, meaning, cost)
        self.entries.setdefault(letters, []).append(entry)
        if "'" in letters:
            self.entries.setdefault(letters.replace("'", ""), []).append(Entry(key, tags, entry.spaces, meaning, 0.2))
        self.longest = max(self.longest, len(letters))
        if cost <= 0 and cost != _SYNONYM_COST:
            self.spellings.add(form.lower())


@cache
def plain_of(lang: str) -> dict[str, Any]:
    """The language's plain sentences and nicknames."""
    return tomllib.loads((GRAMMARS / lang / "plain.toml").read_text("utf-8"))


@cache
def lexicon_of(lang: str) -> Lexicon:
    return kept("lexicon", lang, lambda: _compiled(lang, grammar_of(lang)))


@cache
def lexicon_of_part(lang: str, part: str) -> Lexicon:
    return kept(f"{part}-lexicon", lang, lambda: _compiled(lang, part_of(lang, part)))


def _compiled(lang: str, grammar: Grammar) -> Lexicon:
    lexicon, inflection = Lexicon(), inflection_of(lang)
    for literal in sorted(grammar.literals):
        forms = inflection.forms(literal[:-1]) if literal.endswith(INFLECTED) else {literal: NO_TAGS}
        for form, tags in forms.items():
            lexicon.add(form, literal, tags)
    return lexicon


def names_at(lang: str, table: Table) -> Lexicon:
    """The family's words. They reach the grammar as terminals, never as grammar text."""
    lexicon, inflection = Lexicon(), inflection_of(lang)
    for figure in table.figures:
        name = " ".join(words_of(figure.name or ""))
        if not figure.name or not name:
            continue
        for form, tags in inflection.name_forms(figure.name, figure.gender).items():
            lexicon.add(form, "TOY", tags, figure.id, _NAME_COST)
        for form, tags in _nicknames(lang, name):
            lexicon.add(form, "TOY", tags, figure.id, _NICKNAME_COST)
        for other in _synonyms(lang, name):
            for form, tags in inflection.name_forms(other, None).items():
                lexicon.add(form, "TOY", tags, figure.id, _SYNONYM_COST)
    for side, player in table.players.items():
        for called in (player, *_synonyms(lang, " ".join(words_of(player)))):
            for form in (*inflection.name_forms(called, None), *inflection.owner_forms(called)):
                lexicon.add(form, "PLAYER", NO_TAGS, side, _NAME_COST / 2)
    for key, weapon in table.numbers.weapons.items():
        if lang in weapon.names or key not in grammar_of(lang).rules["weapon"].labels:
            for form, tags in inflection.name_forms(weapon.names.get(lang, key.replace("_", " ")), None).items():
                lexicon.add(form, "OWN_WEAPON", tags, key, _NAME_COST / 2)
    return lexicon


def _nicknames(lang: str, name: str) -> Iterator[tuple[str, Tags]]:
    """Diminutives, other words for the same animal, and each word of a longer name."""
    inflection = inflection_of(lang)
    words = name.split()
    for word in words:
        if len(words) > 1 and (len(word) < 2 or word.isdigit()):
            continue
        others = _synonyms(lang, word) + ([word] if len(words) > 1 else [])
        for other in others:
            yield from inflection.name_forms(other, None).items()
        yield from inflection.pet_forms(word).items()


def _synonyms(lang: str, word: str) -> list[str]:
    family = next((names for names in _families(lang) if word in names), [])
    return [other for other in family if other != word]


def answers_to(lang: str, name: str, word: str) -> bool:
    return any(form == word for form, _ in _nicknames(lang, name))


def is_usual_name(lang: str, word: str) -> bool:
    return any(word in family for family in _families(lang))


@cache
def _families(lang: str) -> list[list[str]]:
    return [words_of(family) for family in plain_of(lang)["nicknames"]]
