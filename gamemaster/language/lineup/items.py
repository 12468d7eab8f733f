"""Joins a sentence's words into names, and lists what it speaks of, each with the small words before it."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby, pairwise

from gamemaster import limits
from gamemaster.language.lineup.leftovers import without_leftovers
from gamemaster.language.lineup.slots import ROLES, Piece, is_listed, is_proper
from gamemaster.language.parsing.lexer import Lexer
from gamemaster.language.parsing.lexicon import answers_to
from gamemaster.language.parsing.sentence import Scene
from gamemaster.language.parsing.text import words_of
from gamemaster.morphology import naming_of
from gamemaster.rules.muster import name_key
from gamemaster.rules.table import Figure

SIDES_SAID = frozenset({"colour", "player"})
ODD = frozenset({"stray", "chatter", "action"})
_PEOPLE = ("player", "relative")
_SPOKEN_OF = ROLES | SIDES_SAID | {"relative", "word"}
_MAY_BE_CALLED = _SPOKEN_OF | {"action", "closing", "starting", "removing", "number", "fix", "correcting"}
_TELLING_LABELS = ("last", "at_once")  # "he" or "she"; "both a scout and a sniper"
_MOST_WORDS = 3


@dataclass(frozen=True)
class Item:
    slot: str  # "name", or a piece's
    label: str | None  # of a name, how sure it is: "listed", "proper", "being", "thing" or "doubtful"
    text: str  # of a name, its dictionary form
    before: frozenset[str] = frozenset()  # the slots since the item before
    after: frozenset[str] = frozenset()  # and until the next
    count: int | None = None
    figure: Figure | None = None  # the toy at the table that answers to the name
    is_nickname: bool = False


@dataclass
class Said:
    items: list[Item] = field(default_factory=list)
    slots: set[str] = field(default_factory=set)  # of every piece, and the telling labels
    odd_words: int = 0

    def of(self, *slots: str) -> list[Item]:
        return [item for item in self.items if item.slot in slots]

    def has(self, *slots: str) -> bool:
        return not self.slots.isdisjoint(slots)


def _opens_a_clause(before: list[Piece]) -> bool:
    """Whether no toy has been named since the last "and", for "a wizard" to be the role of."""
    nearest = next((piece.slot for piece in reversed(before) if piece.slot in ("word", "link", "comma")), None)
    return nearest != "word" and not any(piece.label == "last" for piece in before)


def _is_apposition(said: Said) -> bool:
    """ "Rex the dinosaur" is one toy."""
    if len(said.of("name")) != 2 or said.items[:2] != said.of("name") or said.has("link"):
        return False
    name, animal = said.items[:2]
    is_named = name.text.istitle() and not name.figure and (name.label != "thing" or bool(said.of(*ROLES)))
    return is_named and animal.label == "listed" and animal.text.islower() and animal.before == {"article"}


class Namer:
    """`figures` are the toys that the sentence may speak of."""

    def __init__(self, lexer: Lexer, scene: Scene, figures: list[Figure]) -> None:
        self._lexer, self._scene, self._figures = lexer, scene, figures
        self._text, self._naming = lexer.text, naming_of(lexer.lang)

    def said(self, pieces: list[Piece]) -> Said:
        pieces = without_leftovers(self._described(self._called(pieces)), self._scene.context.asking == "player")
        said = Said(slots={piece.slot for piece in pieces} | {p.label for p in pieces if p.label in _TELLING_LABELS})
        said.odd_words = sum(piece.slot in ODD for piece in pieces)
        gaps: list[set[str]] = [set()]
        count = None
        is_list = said.has("link", "calling", "renaming")
        for is_word, group in groupby(pieces, key=lambda piece: piece.slot == "word"):
            run = list(group)
            for part in self._names(run, is_list, said.has("comma")) if is_word else [[piece] for piece in run]:
                if part[0].slot in _SPOKEN_OF:
                    said.items.append(replace(self._item(part), count=count))
                    gaps.append(set())
                    count = None
                    continue
                gaps[-1].add(part[0].slot)
                if (
                    part[0].slot == "number"
                    and self._scene.inflection.VERB_LAST
                    and said.items
                    and "link" not in gaps[-1]
                ):
                    said.items[-1] = replace(said.items[-1], count=int(str(part[0].label)))
                elif part[0].slot == "number":
                    count = int(str(part[0].label))
        said.items = [
            replace(item, before=frozenset(before), after=frozenset(after))
            for item, (before, after) in zip(said.items, pairwise(gaps), strict=True)
        ]
        if _is_apposition(said):
            said.items[:2] = [replace(said.items[0], after=said.items[1].after)]
        return said

    def _called(self, pieces: list[Piece]) -> list[Piece]:
        """After "it's called", any word is a name. So is an everyday one that is written with a capital."""
        pieces = [replace(p, slot="word", label="proper") if self._is_capitalised(p) else p for p in pieces]
        at = max((index for index, piece in enumerate(pieces) if piece.slot == "calling"), default=len(pieces))
        rest = [piece for piece in pieces[at + 1 :] if piece.slot not in ("being", "topic", "subject", "comma")]
        if len(rest) != 1 or rest[0].slot in ("word", "pointer", "me") or rest[0].label == "ask":
            return pieces
        is_name = is_proper(self._text, rest[0].start) or rest[0].slot in _MAY_BE_CALLED
        return [replace(p, slot="word", label="proper") if p is rest[0] and is_name else p for p in pieces]

    def _is_capitalised(self, piece: Piece) -> bool:
        return piece.slot in ODD and self._written(piece).isalpha() and is_proper(self._text, piece.start)

    def _described(self, pieces: list[Piece]) -> list[Piece]:
        """ "Big", "very" and "mummy" are part of a name that they stand before, and a number of one that it follows."""
        pieces = list(pieces)
        for index in reversed(range(len(pieces))):
            piece, earlier = pieces[index], pieces[index - 1] if index else None
            later = pieces[index + 1] if index + 1 < len(pieces) else None
            if piece.slot in ("suffix", "number") and earlier and earlier.slot == "word":
                if piece.slot == "suffix" or self._written(piece).isdigit():
                    pieces[index] = replace(piece, slot="word", label="suffix")
            elif later and later.slot == "word" and (self._describes(piece, later) or self._colours(pieces, index)):
                pieces[index] = replace(piece, slot="word", label="modifier")
            elif piece.label == "thing" and later and later.slot in ("article", "owner") and not earlier:
                # "Mind the lamp": what opens a sentence and has an object is a verb.
                if not any(each.slot in ROLES for each in pieces):
                    pieces[index] = replace(piece, slot="chatter")
            elif piece.label == "copula" and not earlier:  # it opens a question
                pieces[index] = replace(piece, slot="chatter")
            elif piece.label == "namesake":  # Will
                opens = earlier is None or earlier.slot in ("link", "comma", "calling")
                is_asking = later is not None and later.slot in ("me", "pointer", "article", "word", "player")
                if (opens and not is_asking) or is_proper(self._text, piece.start):
                    pieces[index] = replace(piece, slot="word", label="listed")
            elif piece.slot == "odd_role" and self._scene.context.asking == "player":
                pieces[index] = replace(piece, slot="glue")  # "red's captain is Sam"
            elif piece.slot == "odd_role" and _opens_a_clause(pieces[:index]):
                pieces[index] = replace(piece, slot="word", label="listed")
        return pieces

    def _describes(self, piece: Piece, later: Piece) -> bool:
        words = self._written(piece).lower()
        if piece.slot in _PEOPLE:
            is_plain = self._is_uninflected(words) and "'" not in words.replace("’", "'")
            is_relative = self._lexer.with_grammar("setup").phrases_at(piece.start, ("relative",))
            is_named = later.label == "listed" or is_proper(self._text, later.start)
            return is_plain and is_named and any(each.end == piece.end for each in is_relative)
        if piece.slot == "look":
            return " " not in words and self._naming.describes(words)
        return piece.slot == "odd_role" or (piece.label == "degree" and later.label == "modifier")

    def _colours(self, pieces: list[Piece], at: int) -> bool:
        """Whether a colour is the toy's own, as in "and the blue dinosaur"."""
        word = self._written(pieces[at]).lower()
        if pieces[at].slot != "colour" or self._scene.context.asking != "toys" or " " in word:
            return False
        opens = at == 0 or pieces[at - 1].slot in ("article", "link", "comma", "also", "hesitation")
        is_plain = self._naming.describes(word) and self._is_uninflected(word)
        return opens and is_plain and not any(piece.slot in ROLES for piece in pieces)

    def _is_uninflected(self, word: str) -> bool:
        return self._naming.plain([word], "", lambda _: False) == [word]

    def _is_one_name(self, first: Piece, second: Piece) -> bool:
        """By a hyphen, or as a name in the list that has been declined."""
        written = self._text.as_written(first.start, second.end)
        is_a_toy = partial(is_listed, self._lexer.lang)
        plain = self._naming.plain(written.split(), "", is_a_toy)
        return " " not in written or is_a_toy("".join(words_of(" ".join(plain))))

    def _names(self, run: list[Piece], is_list: bool, has_commas: bool) -> list[list[Piece]]:
        """Speech has no commas, so only the words themselves tell where one name ends."""
        heads = sum(piece.label not in ("modifier", "suffix") for piece in run)
        names = [[run[0]]]
        for first, second in pairwise(run):
            known = sum(piece.label in ("listed", "being") for piece in (first, second))
            is_one_of_many = is_list and not has_commas and self._written(first).istitle()
            is_told_apart = first.label == "listed" and (is_one_of_many or self._item([first]).figure is not None)
            if first.label == "modifier" or second.label == "suffix" or self._is_one_name(first, second):
                parts = False
            elif second.label != "listed" and is_proper(self._text, second.start) and not is_told_apart:
                parts = False  # «кот Борис», "Robin Hood"
            elif heads > 2 or (is_list and is_told_apart):
                parts = known > 0 or second.label == "modifier"
            else:
                parts = known == 2 or second.label == "modifier"
            names += [[]] * parts
            names[-1] = [*names[-1], second]
        return names

    def _written(self, piece: Piece) -> str:
        return self._text.as_written(piece.start, piece.end)

    def _item(self, part: list[Piece]) -> Item:
        first, last = part[0], part[-1]
        written = self._text.as_written(first.start, last.end)
        if first.slot in ("look", "colour"):
            return Item(first.slot, first.label, written)
        listed = partial(is_listed, self._lexer.lang)
        before = self._text.letters[
            max(edge for edge in (0, *self._text.breaks) if edge < max(first.start, 1)) : first.start
        ]
        is_all = last.end - first.start == len(self._text.letters) and (listed(self._text.letters) or written.istitle())
        name = written if is_all else " ".join(self._naming.plain(written.split(), before, listed))
        toys = (toy for toy in self._lexer.phrases_at(first.start, ("toy",)) if toy.end == last.end)
        ids = {unit for toy in toys for unit in toy.meanings}
        figures = [each for each in self._figures if each.id in ids or name_key(each.name or "") == name_key(name)]
        figure = min(
            figures,
            key=lambda each: (self._is_nickname(each, name), each.side != self._scene.context.turn),
            default=None,
        )
        if first.slot != "word":
            return Item(first.slot, first.label, name, figure=figure)
        return Item(
            "name", self._sureness(part, name), name, figure=figure, is_nickname=self._is_nickname(figure, name)
        )

    def _is_nickname(self, figure: Figure | None, name: str) -> bool:
        own = (figure and figure.name or name).casefold()
        return name_key(own) != name_key(name) and answers_to(self._lexer.lang, own, name.casefold())

    def _sureness(self, part: list[Piece], name: str) -> str:
        labels = {piece.label for piece in part}
        is_titled = name.istitle() and len(part) > 1
        if len(name) > limits.NAME_CHARACTERS or len(part) > _MOST_WORDS + is_titled:
            return "doubtful"
        if is_titled or "proper" in labels or is_proper(self._text, part[-1].start):
            return "listed" if "listed" in labels else "proper"
        if "doubtful" in labels or part[-1].label == "modifier" or sum(p.label == "thing" for p in part) > 2:
            return "doubtful"
        return next((label for label in ("listed", "being") if label in labels), "thing")
