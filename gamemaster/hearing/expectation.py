"""What may be said at this moment of the game, in the forms that the recognisers need."""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import TYPE_CHECKING

from rapidfuzz.distance import Levenshtein

from gamemaster.hearing.spelling import Spelling, plain
from gamemaster.language.context import Context, Reading
from gamemaster.rules.commands import Command

if TYPE_CHECKING:
    from gamemaster.language.interpreter import Interpreter

PROMPT_SHOTS = 6
WAKE_LIKENESS = 0.75


@dataclass(frozen=True)
class Repertoire:
    phrases: tuple[str, ...]
    words: frozenset[str]


class Expectation:
    """With a wake word, a sentence that does not begin with it is table talk."""

    def __init__(
        self, interpreter: "Interpreter", context: Context, spelling: Spelling, wake_word: str | None = None
    ) -> None:
        self.interpreter, self.context, self.spelling = interpreter, context, spelling
        self._wake_word = plain(wake_word or "")
        self._readings: dict[str, Reading] = {}
        self.needs_wake_word = bool(self._wake_word) and context.awaiting is None

    @cached_property
    def repertoire(self) -> Repertoire:
        phrases = list(self.interpreter.phrases(self.context))
        if self._wake_word:
            phrases += [self._wake_word, *(f"{self._wake_word} {phrase}" for phrase in phrases)]
        return Repertoire(tuple(phrases), self.interpreter.vocabulary(self.context) | set(self._wake_word.split()))

    @property
    def takes_new_names(self) -> bool:
        return self.context.stage == "setup" or self.context.awaiting == "name"

    @cached_property
    def prompt(self) -> str:
        """Sentences that name each toy once. They do not depend on what is legal, which must not sway the hearing."""
        table = self.interpreter.table
        red, blue = ([figure.id for figure in table.army(side)] for side in ("red", "blue"))
        commands = []
        for index, pair in enumerate(zip_longest(red, blue)):
            actor, target = pair[:: -1 if index % 2 else 1]
            commands.append(Command("shoot", actor, target) if actor and target else Command("move", actor or target))
        commands = [*commands[:PROMPT_SHOTS], *(Command("move", unit) for unit in red[-1:])]
        if self.context.awaiting == "die":
            commands = [Command("roll", value=value) for value in (3, 6, 1, 4, 2, 5)]
        sentences = [self.interpreter.say(command) for command in commands]
        if self._wake_word:
            sentences[-2:] = [f"{self._wake_word}, {sentence}" for sentence in sentences[-2:]] or [self._wake_word]
        return " ".join(f"{sentence[:1].upper()}{sentence[1:]}." for sentence in sentences)

    def after_wake_word(self, text: str) -> str | None:
        """The rest of the text, or None when it does not begin with the wake word."""
        words, wanted = plain(text).split(), self.spelling.sounds(self._wake_word)
        likeness = {
            count: Levenshtein.normalized_similarity(self.spelling.sounds("".join(words[:count])), wanted)
            for count in range(1, len(words) + 1)
        }
        count = max(likeness, key=likeness.__getitem__, default=0)
        return " ".join(words[count:]) if wanted and count and likeness[count] >= WAKE_LIKENESS else None

    def read(self, text: str) -> Reading:
        if text not in self._readings:
            self._readings[text] = self._read(text)
        return self._readings[text]

    def _read(self, text: str) -> Reading:
        rest = self.after_wake_word(text) if self._wake_word else None
        if rest == "":
            return Reading(fragment=True)
        if rest is None and self.needs_wake_word:
            return Reading()
        return self.interpreter.read(rest or plain(text), self.context)
