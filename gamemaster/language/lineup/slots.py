"""Cuts a sentence of set-up into slots: roles, sides, verbs and glue. The words left over may be names."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from gamemaster.folders import GRAMMARS
from gamemaster.language.parsing.lexer import Lexer, Token
from gamemaster.language.parsing.lexicon import is_usual_name
from gamemaster.language.parsing.text import Text, words_of
from gamemaster.morphology import inflection_of, naming_of

ROLES = frozenset({"kind", "weapon", "look", "odd_role"})
# Of two readings of the same words, the earlier wins. Each rule is of the main grammar or of setup/slots.lark.
_OF_THE_TABLE = ("weapon", "kind", "kinds", "colour")
_OWN = (
    *("closing", "starting", "look", "odd_role", "removing", "renaming", "calling", "replacing", "instead", "against"),
    *("playing", "having", "adding", "moving", "being", "link", "reason", "pointer", "me", "next", "also", "article"),
    *("modifier", "suffix", "hesitation", "glue", "chatter", "stray"),
)
_OF_PLAY = ("counting", "number", "owner", "fix", "filler", "veto", "negation", "action")
_AS_SLOT = {"kinds": "kind", "counting": "number", "filler": "glue", "veto": "chatter", "negation": "stray"}
_WEAK_VETOES = ("wish", "remark", "home")
_ONE_SYLLABLE = ("word", "weapon", "me", "pointer", "glue", "closing", "odd_role", "relative", "chatter", "look")
_LONGEST_LISTED = 16
_PARTING = frozenset(",;.!?…，、")


@dataclass(frozen=True)
class Piece:
    slot: str  # a rule; or "word", "stray", "comma", or what an ending's alias says
    start: int
    end: int
    label: str | None = None  # the alias or meaning; of a word, its sort, or "listed"


@cache
def _listed(lang: str) -> frozenset[str]:
    names = (GRAMMARS / lang / "setup" / "toys.txt").read_text("utf-8").replace("\n", ",").split(",")
    return frozenset("".join(words_of(name)) for name in names) - {""}


def is_listed(lang: str, letters: str) -> bool:
    """Whether families often have a toy of this name."""
    return letters in _listed(lang) or is_usual_name(lang, letters)


class Cutter:
    """From left to right, the longest phrase that ends with its word. `toys` are the ids that count as known."""

    def __init__(self, lexer: Lexer, toys: frozenset[str], first: tuple[str, ...] = ()) -> None:
        self._lexer, self._own = lexer, lexer.with_grammar("setup")
        self._text, self._naming = lexer.text, naming_of(lexer.lang)
        self._toys, self._first = toys, first

    def pieces(self) -> list[Piece]:
        found: list[Piece] = []
        start, text = 0, self._text
        while start < len(text.letters):
            between = text.source[text.origins[start - 1][1] : text.origins[start][0]] if start else ""
            if _PARTING & set(between) and (found[-1].label != "modifier" or "," in between):
                found.append(Piece("comma", start, start))
            found += self._longest(start) or self._unknown(start, found)
            start = found[-1].end
        return found

    def _longest(self, start: int, inside: bool = False) -> list[Piece]:
        best: list[Piece] = []
        for head in self._heads(start, inside):
            if self._spans_a_comma(head) or (inside and head.end - start < 2):
                continue
            if head.end in self._text.breaks:
                rest = []
            elif (head.end - start < 2 and (head.slot not in _ONE_SYLLABLE or head.label == "filler")) or not (
                rest := self._ending(head.end) or self._longest(head.end, inside=True)
            ):
                continue
            reading = [head, *rest]
            # A verb of play, or a word that there marks talk, counts only where set-up has no word for it.
            is_last_resort = head.slot == "action" or head.label in _WEAK_VETOES
            if not best or (not is_last_resort and (reading[-1].end, head.end) > (best[-1].end, best[0].end)):
                best = reading
        return best

    def _spans_a_comma(self, piece: Piece) -> bool:
        return piece.slot in ROLES | {"word", "player"} and "," in self._text.as_written(piece.start, piece.end)

    def _heads(self, start: int, inside: bool) -> Iterator[Piece]:
        lexer = self._lexer
        for toy in () if inside else lexer.phrases_at(start, ("toy",)):
            if self._toys & set(toy.meanings):
                yield Piece("word", start, toy.end, "listed")
        yield from map(_piece, lexer.phrases_at(start, ("player",)))
        yield from map(_piece, self._own.phrases_at(start, (*self._first, "relative")))
        of_the_table = [_piece(token) for token in lexer.phrases_at(start, (*self._first, *_OF_THE_TABLE))]
        yield from (piece for piece in of_the_table if piece.label != "any")
        if not inside:
            yield from self._listed_names(start, exact=True)
        yield from map(_piece, self._own.phrases_at(start, _OWN))
        yield from of_the_table
        if not inside:
            yield from self._listed_names(start, exact=False)
            of_play = lexer.phrases_at(start, _OF_PLAY)
            yield from (_piece(token) for token in of_play if token.rule != "owner" or token.label == "ours")

    def _listed_names(self, start: int, exact: bool) -> Iterator[Piece]:
        letters, lang = self._text.letters, self._lexer.lang
        for end in range(start + 1, min(len(letters), start + _LONGEST_LISTED) + 1):
            word = letters[start:end]
            is_split = any(start < edge < end for edge in self._text.breaks)
            if (
                is_split
                and end not in self._text.breaks
                and not inflection_of(lang).RUNS_TOGETHER
                and letters[end] != "'"
            ):
                continue  # "to add" holds no toad
            # «слон у» is no form of «слон».
            may_be_declined = end in self._text.breaks and end - 1 not in self._text.breaks
            forms = [word] if exact else self._naming.lemmas(word) if may_be_declined else []
            if any(is_listed(lang, form) for form in forms):
                yield Piece("word", start, end, "listed")

    def _ending(self, start: int) -> list[Piece]:
        """The particle that closes a word, as the slots that its alias names."""
        end = self._text.word_end(start)
        found = (token for token in self._own.phrases_at(start, ("ending",)) if token.end == end)
        return next(([Piece(slot, start, end) for slot in str(token.label).split("_")] for token in found), [])

    def _unknown(self, start: int, before: list[Piece]) -> list[Piece]:
        end, letters = self._text.word_end(start), self._text.letters
        # An afterthought that follows its verb keeps its particle.
        closes = end == len(letters) and not (before and before[-1].slot == "replacing")
        ending: list[Piece] = []
        for cut in (
            range(start + 1, end) if self._naming.sort_of(letters[start:end]) != "stray" or end > start + 3 else ()
        ):
            if self._naming.may_end(letters[start:cut], letters[cut:end], closes) and (ending := self._ending(cut)):
                end = cut
                break
        sort = self._naming.sort_of(letters[start:end])
        if sort in ("stray", "doubtful") and end > start + 1 and is_proper(self._text, start):
            sort = "thing"
        is_last = end == len(letters) or "," in self._text.as_written(end - 1, end + 1)
        is_named = sort == "thing" or (sort == "modifier" and is_last)  # «Серый», but not in «Серый Волк»
        label = "proper" if is_named and is_proper(self._text, start) else sort
        return [Piece("stray" if sort == "stray" else "word", start, end, label), *ending]


def is_proper(text: Text, start: int) -> bool:
    """Whether a word is written with a capital that does not merely open a sentence."""
    at = text.origins[start][0]
    before = text.source[:at].rstrip(" «\"'“")
    return text.source[at].isupper() and not text.source.isupper() and bool(before) and before[-1] not in ".!?"


def _piece(token: Token) -> Piece:
    label = str(token.number) if token.rule in ("number", "counting") else token.label
    piece = Piece(
        _AS_SLOT.get(token.rule, token.rule), token.start, token.end, label or next(iter(token.meanings), None)
    )
    if token.rule == "filler":
        return replace(piece, label="filler")
    if token.rule == "fix" and token.label is None:
        return replace(piece, slot="correcting")
    return replace(piece, slot="word", label="modifier") if token.rule == "modifier" else piece
