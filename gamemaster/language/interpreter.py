"""Understands one language at one table."""

from dataclasses import dataclass, replace
from functools import cached_property

from gamemaster import limits
from gamemaster.language import expected_requests, listening, reader
from gamemaster.language.context import Context, Reading
from gamemaster.language.fallback import guessing
from gamemaster.language.parsing.lexer import Lexer
from gamemaster.language.parsing.lexicon import lexicon_of, names_at
from gamemaster.language.parsing.sentence import Noun, Scene, parse
from gamemaster.language.parsing.text import prepare
from gamemaster.language.wording import Wording
from gamemaster.morphology import Gender, inflection_of
from gamemaster.rules.commands import Command
from gamemaster.rules.table import Table

# Far more than two actions with their fillers need. Longer speech is talk, and is not worth the time to parse.
_MOST_LETTERS = 200


@dataclass(frozen=True)
class Mention:
    """Where a sentence names a unit."""

    start: int
    end: int
    units: tuple[str, ...]  # all that answer to those words
    by_name: bool = False
    role: str = ""  # its case or particle, for naming another unit in its place

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


class Interpreter:
    def __init__(self, lang: str, table: Table) -> None:
        self.lang, self.table = lang, table
        self._inflection = inflection_of(lang)
        self._lexicon = lexicon_of(lang)
        self._names = names_at(lang, table)
        self._wording = Wording(lang, table)
        self._phrases: dict[tuple[object, ...], list[str]] = {}

    def read(self, text: str, context: Context) -> Reading:
        """What the grammar makes of it."""
        lexer = self._lexer(text)
        return reader.read(lexer, self._scene(context)) if lexer else Reading()

    def understand(self, text: str, context: Context) -> Reading:
        """As `read`, and behind the grammar a guess."""
        lexer = self._lexer(text)
        if lexer is None:
            return Reading()
        reading = reader.read(lexer, self._scene(context))
        if reading.proposal or reading.unclear or context.stage == "paused":
            return reading
        if reading.commands:
            return guessing.second_opinion(reading, lexer, self._scene(context))
        guessed = guessing.guess(lexer, self._scene(context))
        if context.proposing and not guessed.commands:  # it may be another try, and no answer to the proposal
            again = guessing.guess(lexer, self._scene(context.without_proposal))
            guessed = again if again.proposal or again.commands else guessed
        return replace(guessed, fragment=reading.fragment and not guessed.commands)

    def warm_up(self) -> None:
        """Loads the parser and the classifier, which the first sentence would otherwise wait for."""
        self.understand("la la", Context())

    def phrases(self, context: Context) -> list[str]:
        """What a recogniser that takes a grammar should listen for."""
        key = _situation(context)
        if key not in self._phrases:
            scene = self._scene(context)
            usual = listening.phrases(self.lang, scene, self._wording)
            requests = expected_requests.phrases(self.lang, scene, self._wording)
            self._phrases[key] = list(dict.fromkeys([*usual, *requests]))
        return self._phrases[key]

    def answers(self, context: Context) -> tuple[str, ...]:
        """The plainest whole answers to "whom can it reach?", toys aside, and to "which mission?"."""
        return expected_requests.answers(self.lang, self._scene(context), self._wording)

    @cached_property
    def name_forms(self) -> frozenset[str]:
        """Every word form that this table adds to the grammar's."""
        return frozenset(word for spelling in self._names.spellings for word in spelling.split())

    @cached_property
    def callings(self) -> tuple[tuple[str, Gender | None], ...]:
        """The usual ways to call each unit, as often as they are likely, with the gender that declines them."""
        found: list[tuple[str, Gender | None]] = []
        for figure in self.table.figures:
            found += [(self._wording.unit(figure, ""), figure.gender if figure.name else None)] * 2
            found.append((self._wording.unit(figure, "", by_name=False), None))
            if not figure.number:
                found += [(words, None) for words in listening.wordings(self.lang, "kind", figure.kind)[1:2] * 2]
                found += [(words, None) for words in listening.wordings(self.lang, "kind", figure.kind)[2:3]]
        return tuple(found)

    def say(self, command: Command) -> str:
        """A plain sentence that reads back as the command."""
        return self._wording.say(command)

    def mentions(self, text: str) -> list[Mention]:
        lexer = self._lexer(text)
        sentence = lexer and parse(lexer.tokens(reader.play_rules(self._scene(Context()))), self.table)
        if not lexer or not sentence:
            return []
        nouns = [noun for noun in sentence.nouns if noun.is_unit and noun.naming.figures]
        return [self._mention(noun, lexer) for noun in nouns if not noun.naming.is_only("pronoun")]

    def swap(self, text: str, mention: Mention, unit_id: str) -> str:
        """The sentence with another unit in the mention's place, in the same style and case."""
        figure = self.table.figure(unit_id)
        words = self._wording.unit(figure, mention.role, mention.by_name)
        return self._inflection.joined(text[: mention.start], words + text[mention.end :])

    def _mention(self, noun: Noun, lexer: Lexer) -> Mention:
        first, last = noun.naming.tokens[0], noun.naming.tokens[-1]
        particle = lexer.text.letters[noun.particle.start : noun.particle.end] if noun.particle else ""
        role = self._inflection.role_of(noun.naming.cases, particle, noun.mark)
        # A particle that changes with the name is replaced with it.
        start, end = lexer.text.span(first.start, noun.particle.end if noun.particle and role else last.end)
        # A sniper has no name of its own, but beside toys that have, its rivals would be called by theirs.
        by_name = not (noun.naming.word("label") or noun.naming.word("number"))
        return Mention(start, end, tuple(figure.id for figure in noun.naming.figures), by_name, role)

    def _scene(self, context: Context) -> Scene:
        return Scene(self.table, context, self._inflection)

    def _lexer(self, text: str) -> Lexer | None:
        prepared = prepare(text) if len(text) <= limits.SENTENCE_CHARACTERS else None
        is_sentence = prepared is not None and 0 < len(prepared.letters) <= _MOST_LETTERS
        return Lexer(self.lang, self._names, prepared) if prepared and is_sentence else None


def _situation(context: Context) -> tuple[object, ...]:
    is_after_a_die = context.last is not None and context.last.intent == "roll"
    return context.stage, context.awaiting, context.asking, is_after_a_die, context.remembered, context.own_missions
