"""What may be said at this moment of the game, in the forms that the recognisers need."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import cycle, permutations, product

from rapidfuzz.distance import Levenshtein

from gamemaster.hearing.recognition import new_names
from gamemaster.hearing.spelling import Spelling, plain
from gamemaster.language.context import Awaiting, Context, Reading
from gamemaster.language.interpreter import Interpreter, Mention
from gamemaster.language.listening import wordings
from gamemaster.language.wording import Wording
from gamemaster.morphology import Gender
from gamemaster.rules.commands import Command, Enlist, Move, Rematch, Shoot
from gamemaster.rules.table import Table

WAKE_LIKENESS = 0.75
# What is built from a repertoire is kept for play and the last question. Another is built while the narrator asks it.
KEPT_REPERTOIRES = 2
_USUAL_WORDINGS = 6


@dataclass(frozen=True)
class Repertoire:
    phrases: tuple[str, ...]
    names: frozenset[str]  # every form of the table's own words
    plain: tuple[str, ...]  # the plainest sentence for every shot and move
    units: tuple[tuple[str, Gender | None], ...]  # the usual ways to call them
    answers: tuple[str, ...]  # the phrases that this moment calls for
    awaits_die: bool


@lru_cache(maxsize=2)
def _plain_actions(interpreter: Interpreter, spelling: Spelling) -> tuple[str, ...]:
    """By name and by number, and at friends too: what is legal must not sway what is heard."""
    table = interpreter.table
    nameless = replace(table, figures=tuple(replace(figure, name=None) for figure in table.figures))
    units = [figure.id for figure in table.figures]
    commands: list[Command] = [Move(unit) for unit in units] + [Shoot(*pair) for pair in permutations(units, 2)]
    styles = {figure.id: figure.style for figure in table.figures if figure.style}
    styled = [Shoot(actor, target, name=styles[actor]) for actor, target in permutations(units, 2) if actor in styles]

    def said(at: Table, commands: Iterable[Command]) -> list[str]:
        return [text.lower() for text in map(Wording(interpreter.lang, at).say, commands)]

    # Whatever the theme, families go on saying "shoots".
    named = said(table, [*commands, *styled]) + said(replace(table, theme=Table.theme), commands)
    numbered = said(nameless, commands)
    return tuple(dict.fromkeys([*named, *_with_articles(named, interpreter, spelling), *numbered]))


def _with_articles(sentences: list[str], interpreter: Interpreter, spelling: Spelling) -> Iterator[str]:
    """Before the target, and before both units."""
    names = sorted({re.escape(words.lower()) for words, _ in interpreter.callings}, key=lambda name: (-len(name), name))
    unit = re.compile(rf" ({'|'.join(names)})\b")
    for article, sentence in product(spelling.articles, sentences):
        aimed = unit.sub(rf" {article} \1", sentence)
        yield from (aimed, f"{article} {aimed}")


# The same sentences come up in one n-best list after another.
_read = lru_cache(maxsize=2000)(Interpreter.read)
_mentions = lru_cache(maxsize=2000)(Interpreter.mentions)


class Expectation:
    """With a wake word, a sentence that does not begin with it is table talk."""

    def __init__(
        self, interpreter: Interpreter, context: Context, spelling: Spelling, wake_word: str | None = None
    ) -> None:
        self.interpreter, self.context, self.spelling = interpreter, context, spelling
        self._wake_word = plain(wake_word or "")
        self.needs_wake_word = bool(self._wake_word) and context.awaiting is None

    @cached_property
    def repertoire(self) -> Repertoire:
        phrases = [*self.interpreter.phrases(self.context), *self._enlistments]
        if self._wake_word:
            phrases += [self._wake_word, *(f"{self._wake_word} {phrase}" for phrase in phrases)]
        actions = _plain_actions(self.interpreter, self.spelling)
        if self.needs_wake_word:
            actions = tuple(f"{self._wake_word} {action}" for action in actions)
        names, awaits_die = self.interpreter.name_forms, self.context.awaiting == "die"
        return Repertoire(tuple(phrases), names, actions, self.interpreter.callings, self._called_for, awaits_die)

    @property
    def _called_for(self) -> tuple[str, ...]:
        if self.context.awaiting in ("actor", "target", "reach", "mission"):
            return self.answers
        if self.context.stage == "over":
            return (self.interpreter.say(Rematch()), *wordings(self.spelling.lang, "rematch", None, 1))
        return (*self._own_phrases(self.context), *self._enlistments)

    def _own_phrases(self, context: Context) -> list[str]:
        always = set(self.interpreter.phrases(replace(context, stage="play", awaiting=None, asking=None)))
        return [each for each in self.interpreter.phrases(context) if each not in always]

    @cached_property
    def _enlistments(self) -> list[str]:
        """With the names that toys often get, so that those are spelt right."""
        kinds = list(self.interpreter.table.numbers.kinds) or list(self.interpreter.table.numbers.weapons)
        names = self.spelling.toy_names if self.context.stage == "setup" else []
        return [self.interpreter.say(Enlist(name, option=kind)) for name, kind in zip(names, cycle(kinds))]

    @property
    def takes_new_names(self) -> bool:
        return self.context.stage == "setup" or self.context.awaiting == "name"

    @cached_property
    def answers(self) -> tuple[str, ...]:
        """The few usual ways to answer the question that is open, and the one behind a proposal."""
        contexts = self.context, self.context.without_proposal
        usual = (
            text for each in contexts for text in (*self._answers_to(each.awaiting), *self.interpreter.answers(each))
        )
        return (*usual, *self._opening_moves)

    def _answers_to(self, awaited: Awaiting | None) -> Iterable[str]:
        match awaited:
            case "die":
                return (*(word for row in self.spelling.faces for word in row), *"123456")
            case "actor" | "target" | "reach":
                several = self._own_phrases(replace(self.context, awaiting="reach")) if awaited == "reach" else []
                return dict.fromkeys([*(words.lower() for words, _ in self.interpreter.callings), *several])
            case "yes_no":
                return (*self._usual("yes"), *self._usual("no"))
            case "side":
                return self._usual("colour")
        return ()

    @property
    def _opening_moves(self) -> tuple[str, ...]:
        """What sets a game going again."""
        rule = {"paused": "resume", "over": "rematch"}.get(self.context.stage)
        return self._usual(rule) if rule else ()

    def _usual(self, rule: str) -> tuple[str, ...]:
        return wordings(self.spelling.lang, rule, None, 1)[:_USUAL_WORDINGS]

    def without_new_names(self, text: str) -> tuple[str, int]:
        """The rest of a sentence that names a toy or a player for the first time, and how many words went."""
        names = " ".join(new_names(self.read(text).commands if self.takes_new_names else ()))
        stems = tuple(self.spelling.sounds(word)[:-1] for word in names.split())
        words = self.without_wake_word(text).split()
        rest = [word for word in words if not self.spelling.sounds(word).startswith(stems)]
        return " ".join(rest), len(words) - len(rest)

    def without_wake_word(self, text: str) -> str:
        return self.after_wake_word(text) or text

    def after_wake_word(self, text: str) -> str | None:
        """The rest of the text, or None when it does not begin with the wake word."""
        words, wanted = plain(text).split(), self.spelling.sounds(self._wake_word)
        likeness = {
            count: Levenshtein.normalized_similarity(self.spelling.sounds("".join(words[:count])), wanted)
            for count in range(1, len(words) + 1)
        }
        count = max(likeness, key=likeness.__getitem__, default=0)
        return " ".join(words[count:]) if wanted and count and likeness[count] >= WAKE_LIKENESS else None

    def mentions(self, text: str) -> list[Mention]:
        return _mentions(self.interpreter, text)

    def read(self, text: str) -> Reading:
        """By the grammar alone."""
        return self._addressed(text, _read)

    def understand(self, text: str) -> Reading:
        """With a guess behind the grammar."""
        return self._addressed(text, Interpreter.understand)

    def _addressed(self, text: str, reader: Callable[[Interpreter, str, Context], Reading]) -> Reading:
        rest = self.after_wake_word(text) if self._wake_word else None
        if rest == "":
            return Reading(fragment=True)
        if rest is None and self.needs_wake_word:
            return Reading()
        return reader(self.interpreter, (rest or plain(text)) + "?" * text.endswith("?"), self.context)
