"""What may be said at this moment of the game, in the forms that the recognisers need."""

from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import permutations

from rapidfuzz.distance import Levenshtein

from gamemaster.hearing.spelling import Spelling, folded, plain
from gamemaster.language.context import Context, Reading
from gamemaster.language.interpreter import Interpreter
from gamemaster.language.listening import wordings
from gamemaster.morphology import Gender, inflection_of
from gamemaster.rules.commands import Move, Rematch, Roll, Shoot

WAKE_LIKENESS = 0.75


@dataclass(frozen=True)
class Repertoire:
    phrases: tuple[str, ...]
    words: frozenset[str]
    plain: tuple[str, ...]  # the plainest sentence for every shot and move
    units: tuple[tuple[str, Gender | None], ...]  # the usual ways to call them
    answers: tuple[str, ...]  # the phrases that this moment calls for
    awaits_die: bool


@lru_cache(maxsize=2)
def _plain_actions(interpreter: Interpreter) -> tuple[str, ...]:
    """By name and by number, and at friends too: what is legal must not sway what is heard."""
    table = interpreter.table
    nameless = replace(table, figures=tuple(replace(figure, name=None) for figure in table.figures))
    units = [figure.id for figure in table.figures]
    commands = [Move(unit) for unit in units] + [Shoot(*pair) for pair in permutations(units, 2)]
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
        self._named: dict[str, int] = {}
        self.needs_wake_word = bool(self._wake_word) and context.awaiting is None

    @cached_property
    def repertoire(self) -> Repertoire:
        phrases = list(self.interpreter.phrases(self.context))
        if self._wake_word:
            phrases += [self._wake_word, *(f"{self._wake_word} {phrase}" for phrase in phrases)]
        actions = _plain_actions(self.interpreter)
        if self.needs_wake_word:
            actions = tuple(f"{self._wake_word} {action}" for action in actions)
        words = self.interpreter.vocabulary(self.context) | {*self._wake_word.split()}
        return Repertoire(tuple(phrases), words, actions, self.interpreter.callings, self._answers, bool(self.faces))

    @property
    def _answers(self) -> tuple[str, ...]:
        if self.context.stage == "over":
            return (self.interpreter.say(Rematch()), *wordings(self.spelling.lang, "rematch", None, 1))
        always = set(self.interpreter.phrases(Context(last=self.context.last)))
        return tuple(phrase for phrase in self.interpreter.phrases(self.context) if phrase not in always)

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
        return [self.interpreter.say(Roll(value=value)) for value, _ in enumerate(self.faces, 1)]

    def drops_veto(self, heard: str, text: str) -> bool:
        """Whether the text leaves out a word of what was heard that makes a sentence talk, such as "not"."""
        return bool(self._dropped(heard, text))

    def cuts_veto(self, heard: str, text: str) -> bool:
        """The same, unless its sounds are part of another word there, as in a garbled name."""
        heard, sounds = f" {plain(heard)} ", self.spelling.sounds
        apart = Levenshtein.distance(sounds(heard), sounds(text))
        return any(
            Levenshtein.distance(sounds(heard.replace(f" {veto} ", " ")), sounds(text)) <= apart
            for veto in self._dropped(heard, text)
        )

    def drops_negation(self, heard: str, text: str) -> bool:
        return not set(wordings(self.spelling.lang, "negation")).isdisjoint(self._dropped(heard, text))

    def drops_past(self, heard: str, text: str) -> bool:
        classes = inflection_of(self.spelling.lang).classes
        return any("PAST" in classes(word) for word in plain(heard).split() if folded(word) not in folded(text))

    def _dropped(self, heard: str, text: str) -> list[str]:
        heard, kept = f" {plain(heard)} ", folded(text)
        return [veto for veto in _vetoes(self.spelling.lang) if f" {veto} " in heard and folded(veto) not in kept]

    def with_a_word_mistaken(self, text: str) -> list[str]:
        """The text with "not", or another number, in the place of each word that sounds almost like it."""
        words, sounds = text.split(), self.spelling.sounds
        negations = wordings(self.spelling.lang, "negation")
        return [
            " ".join([*words[:at], other, *words[at + 1 :]])
            for at, word in enumerate(words)
            for other in (self.spelling.digits if word in self.spelling.digits else negations * (len(sounds(word)) > 1))
            if word != other and Levenshtein.distance(sounds(word), sounds(other)) <= 1
        ]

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

    def read(self, text: str) -> Reading:
        if text not in self._readings:
            self._readings[text] = self._read(text)
        return self._readings[text]

    def units_named(self, text: str) -> int:
        if text not in self._named:
            self._named[text] = len(self.interpreter.mentions(plain(text)))
        return self._named[text]

    def _read(self, text: str) -> Reading:
        rest = self.after_wake_word(text) if self._wake_word else None
        if rest == "":
            return Reading(fragment=True)
        if rest is None and self.needs_wake_word:
            return Reading()
        return self.interpreter.read((rest or plain(text)) + "?" * text.endswith("?"), self.context)
