"""Which figures a run of naming words means: "blue", "two" and "soldier" in any order, or a toy's name."""

from dataclasses import dataclass
from itertools import combinations
from typing import cast

from gamemaster.language.parsing.lexer import Token
from gamemaster.morphology import CASES, Tags
from gamemaster.rules.catalogue import GAMES
from gamemaster.rules.definition import Roster
from gamemaster.rules.table import Figure, Side, Table

_LONGEST_RUN = 10
# Words that pick out a figure, not just its side.
_HEADS = frozenset({"toy", "kind", "weapon", "label", "number", "pronoun"})


@dataclass(frozen=True)
class Naming:
    """The words that name one unit or one side."""

    tokens: tuple[Token, ...]
    figures: tuple[Figure, ...]  # all that answer to them
    cases: Tags

    def word(self, rule: str) -> Token | None:
        return next((token for token in self.tokens if token.rule == rule), None)

    def is_only(self, *rules: str) -> bool:
        """Whether nothing else picks out the figure."""
        return {token.rule for token in self.tokens} & _HEADS == set(rules)

    @property
    def side(self) -> Side | None:
        """As said by a colour or a player's name."""
        word = self.word("colour") or self.word("player")
        return cast(Side, meaning_of(word)) if word else None

    @property
    def owner(self) -> str | None:
        word = self.word("owner")
        return word.label if word else None


def meaning_of(token: Token) -> str:
    return token.label or token.meanings[0]


def namings(tokens: list[Token], table: Table) -> list[Naming]:
    """Cuts the run into the fewest units. With no particles, "red two blue one" is one run."""
    pairs = zip(tokens, [*tokens[1:], tokens[-1]], strict=True)
    tokens = [token for token, after in pairs if (token.rule, after.rule) != ("pronoun", "weapon")]  # "her axe"
    for cuts in range(3 if len(tokens) <= _LONGEST_RUN else 0):
        readings = []
        for places in combinations(range(1, len(tokens)), cuts):
            bounds = zip((0, *places), (*places, len(tokens)), strict=True)
            groups = [_naming(tokens[start:end], table) for start, end in bounds]
            if all(_holds_together(group, is_alone=not cuts) for group in groups):
                readings.append(groups)
        if readings:
            return min(readings, key=_oddness)
    return [Naming(tuple(tokens), (), _shared_cases(tokens))]


def _oddness(groups: list[Naming]) -> int:
    """A colour or an owner usually opens a name, and a title closes it."""
    ends = sum(group.tokens[-1].rule in ("colour", "owner", "player") for group in groups)
    return ends + sum(group.tokens[0].rule in ("title", "number") for group in groups)


def _holds_together(naming: Naming, is_alone: bool) -> bool:
    rules = [token.rule.replace("number", "label") for token in naming.tokens]
    if any(rules.count(rule) > 1 for rule in ("toy", "weapon", "label", "colour", "pronoun")):
        return False
    if not naming.cases and any(token.tags & CASES and "plural" not in token.tags for token in naming.tokens):
        return False
    # "호랑이 일 번" is the tiger and somebody's number one, even when the tiger is a number one too.
    if "toy" in rules and "label" in rules[rules.index("toy") :]:
        return False
    if "pronoun" in rules and not naming.is_only("pronoun"):
        return False
    if naming.is_only() or naming.is_only("number") and len(rules) == 1:
        return is_alone
    return bool(naming.figures) or naming.is_only("weapon")


def _shared_cases(tokens: list[Token]) -> Tags:
    # «второму синих» is the blue side's second: the side's name has a case of its own.
    agreeing = [token for token in tokens if not (token.rule == "colour" and "plural" in token.tags)] or tokens
    marked = [token.tags & CASES for token in agreeing if token.tags & CASES]
    return frozenset.intersection(*marked) if marked else frozenset()


def _naming(tokens: list[Token], table: Table) -> Naming:
    figures = list(table.figures)
    # Kinds come late, since what stands in for one depends on the side; a player's name only settles a doubt.
    for token in sorted(tokens, key=lambda token: (token.rule == "player", token.rule in ("kind", "weapon"))):
        if token.rule == "toy":
            figures = [figure for figure in figures if figure.id in token.meanings]
        elif token.rule in ("label", "number"):
            figures = _numbered(figures, token.number, table, tokens)
        elif token.rule == "colour":
            figures = [figure for figure in figures if figure.side == token.label]
        elif token.rule == "player":
            figures = [figure for figure in figures if figure.side in token.meanings] or figures
        elif token.rule in ("kind", "weapon"):
            figures = _of_kind(figures, meaning_of(token), GAMES[table.game].roster)
    return Naming(tuple(tokens), tuple(figures), _shared_cases(tokens))


def _numbered(figures: list[Figure], number: int | None, table: Table, tokens: list[Token]) -> list[Figure]:
    """A number alone means a soldier or fighter, not a side's second tank."""
    has_kind = any(token.rule == "kind" for token in tokens)
    return [each for each in figures if each.number == number and (has_kind or not table.is_vehicle(each.id))]


def _of_kind(figures: list[Figure], kind: str, roster: Roster) -> list[Figure]:
    def answering(kinds: tuple[str, ...]) -> list[Figure]:
        return [figure for figure in figures if figure.kind in kinds or set(kinds) & set(figure.weapons)]

    return answering((kind,)) or answering(roster.stand_ins.get(kind, ()))
