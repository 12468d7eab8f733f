"""What may be said at this moment of the game, in the forms that the recognisers need."""

from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import permutations

from rapidfuzz.distance import Levenshtein

from gamemaster.hearing.spelling import Spelling, folded, plain
from gamemaster.language.context import Context, Reading
from gamemaster.language.interpreter import Interpreter
from gamemaster.language.listening import wordings
from gamemaster.rules.commands import Command

WAKE_LIKENESS = 0.75
# The faces are not listed in order: a copy of that would read as a child counting the pips.
_PROMPT_ORDER = (3, 1, 5, 0, 4, 2)


@dataclass(frozen=True)
class Repertoire:
    phrases: tuple[str, ...]
    words: frozenset[str]
    plain: tuple[str, ...]  # the plainest sentence for every shot and move


@lru_cache(maxsize=2)
def _plain_actions(interpreter: Interpreter) -> tuple[str, ...]:
    """By name and by number, and at friends too: what is legal must not sway what is heard."""
    table = interpreter.table
    nameless = replace(table, figures=tuple(replace(figure, name=None) for figure in table.figures))
    units = [figure.id for figure in table.figures]
    commands = [Command("move", unit) for unit in units] + [Command("shoot", *pair) for pair in permutations(units, 2)]
    speakers = (interpreter, Interpreter(interpreter.lang, nameless))
    return tuple(dict.fromkeys(speaker.say(command).lower() for speaker in speakers for command in commands))


@cache
def _vetoes(lang: str) -> frozenset[str]:
    return frozenset(words for rule in ("veto", "negation") for words in wordings(lang, rule, None, 50))


class Expectation:
    """With a wake word, a sentence that does not begin with it is table talk."""

    def __init__(
        self, interpreter: Interpreter, context: Context, spelling: Spelling, wake_word: str | None = None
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
        actions = _plain_actions(self.interpreter)
        if self.needs_wake_word:
            actions = tuple(f"{self._wake_word} {action}" for action in actions)
        return Repertoire(
            tuple(phrases), self.interpreter.vocabulary(self.context) | {*self._wake_word.split()}, actions
        )

    @property
    def takes_new_names(self) -> bool:
        return self.context.stage == "setup" or self.context.awaiting == "name"

    @cached_property
    def faces(self) -> list[str]:
        """The usual word for each face of a die, while one is awaited."""
        values = range(1, 7) if self.context.awaiting == "die" else ()
        return [word for value in values for word in wordings(self.spelling.lang, "face", f"n{value}")[:1]]

    @cached_property
    def reports(self) -> list[str]:
        """The same in whole sentences."""
        return [self.interpreter.say(Command("roll", value=value)) for value, _ in enumerate(self.faces, 1)]

    @property
    def prompt(self) -> str:
        """A lone number word is too short for Whisper to place. Other talk gets no prompt: Whisper would copy it."""
        return " ".join(f"{self.faces[place]}." for place in _PROMPT_ORDER) if self.faces else ""

    def copies_prompt(self, text: str) -> bool:
        words = plain(text).split()
        return len(words) > 1 and f" {' '.join(words)} " in f" {plain(self.prompt)} "

    def drops_veto(self, heard: str, text: str) -> bool:
        """Whether the text leaves out a word of what was heard that makes a sentence talk, such as "not"."""
        heard, kept = f" {plain(heard)} ", folded(text)
        return any(f" {veto} " in heard and folded(veto) not in kept for veto in _vetoes(self.spelling.lang))

    def negated(self, text: str) -> list[str]:
        """The text with "not" in the place of each short word that sounds almost like it."""
        words, sounds = text.split(), self.spelling.sounds
        return [
            " ".join([*words[:at], negation, *words[at + 1 :]])
            for negation in wordings(self.spelling.lang, "negation")
            for at, word in enumerate(words)
            if word != negation and len(sounds(word)) > 1 and Levenshtein.distance(sounds(word), sounds(negation)) <= 1
        ]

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
        return self.interpreter.read((rest or plain(text)) + "?" * text.endswith("?"), self.context)
