"""Vosk as the fast first pass, or as the only one.

Two decoders listen. One knows only the plain shots and moves, which it seldom confuses, but it makes one of any
sound. The other knows all the phrases and some talk, and must have heard nearly the same.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from gamemaster.audio.samples import Samples
from gamemaster.hearing.expectation import Expectation, Repertoire
from gamemaster.hearing.lm.phrase_index import phrase_index_of
from gamemaster.hearing.recogniser import Recogniser, Signal
from gamemaster.hearing.recognition import Recognition, common_ground, complete_action, grave
from gamemaster.hearing.vosk.decoder import KaldiDecoder, Transcript
from gamemaster.hearing.vosk.model import VoskModel
from gamemaster.language.context import Reading
from gamemaster.messages import Message, Notify

PLAIN_REPEATS = 12
# The share of sounds that may differ from a plain action: to be sure of it, to be sure if Vosk is too, and to take
# it when there is no Whisper to ask.
ALIKE_APART, SURE_APART, ALONE_APART = 0.1, 0.17, 0.36
ALONE_APART_IF_EXACT = 0.46
SURE_CONFIDENCE, PHRASE_CONFIDENCE = 0.95, 0.7
LONG_SOUNDS, LONGER_SOUNDS = 7, 11
# A verb's ending tells a command from a memory or a question.
ENDING_SOUNDS = 3
# Vosk is often certain and wrong between names that differ by so few sounds, as 일 번 and 이 번 do.
CONFUSABLE_SOUNDS = 1


@dataclass(frozen=True)
class _Action:
    text: str
    apart: float
    confusable: list[str]


class _Listening:
    """Everything that depends on what may be said."""

    def __init__(self, model: VoskModel, repertoire: Repertoire) -> None:
        talk = [
            sentence.replace(verb, other)
            for verb, others in model.spelling.near_misses.items()
            for sentence in repertoire.plain
            if verb in sentence.split()
            for other in others
        ]
        self.narrow = KaldiDecoder(model, repertoire.plain, filler=False) if repertoire.plain else None
        self.broad = KaldiDecoder(model, [*repertoire.plain * PLAIN_REPEATS, *talk, *repertoire.phrases])
        self.pairs = {pair for phrase in repertoire.plain + repertoire.phrases for pair in _pairs(phrase)}
        words = {word for sentence in repertoire.plain for word in sentence.split()}
        self.unspellable = {word for word in words if not model.entries(word)}

    @property
    def recognisers(self) -> list[KaldiDecoder]:
        return [self.narrow, self.broad] if self.narrow else [self.broad]


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(["", *text.lower().split(), ""]))


class VoskRecogniser(Recogniser):
    def __init__(self, model: VoskModel, notify: Notify) -> None:
        self._model, self._notify = model, notify
        self._spelling = model.spelling
        self._listening = lru_cache(maxsize=3)(lambda repertoire: _Listening(model, repertoire))
        self._told: set[str] = set()
        self._heard: list[Transcript] = []

    def begin(self, expectation: Expectation) -> None:
        for recogniser in self._listening(expectation.repertoire).recognisers:
            recogniser.restart()

    def follow(self, samples: Samples, expectation: Expectation) -> None:
        for recogniser in self._listening(expectation.repertoire).recognisers:
            recogniser.follow(samples)

    def transcripts(self, samples: Samples, expectation: Expectation) -> list[Transcript]:
        return [recogniser.finish(samples) for recogniser in self._listening(expectation.repertoire).recognisers]

    def opinion(
        self,
        samples: Samples,
        expectation: Expectation,
        earlier: Recognition | None = None,
        on_promise: Signal | None = None,
    ) -> Recognition:
        """As its own second pass, when there is no Whisper, it settles for less."""
        listening = self._listening(expectation.repertoire)
        if earlier is None:
            self._heard = self.transcripts(samples, expectation)
            return self.first_verdict(self._heard, expectation)
        if untold := listening.unspellable - self._told:
            self._told |= untold
            self._notify(Message("hearing.unspellable", words=", ".join(sorted(untold))))
        verdict = self.last_verdict(self._heard, expectation)
        if expectation.takes_new_names and (not verdict.reading.whole or _names(verdict.reading)):
            return self._open_verdict(samples, expectation) or verdict
        return verdict

    def first_verdict(self, heard: list[Transcript], expectation: Expectation) -> Recognition:
        narrow, broad = heard[0], heard[-1]
        action = self._action(heard, expectation)
        if action is None:
            return Recognition(broad.text, promising=bool(expectation.read(broad.text).commands) and not broad.strays)
        reading = expectation.read(action.text)
        sure = (
            action.apart <= SURE_APART
            and not action.confusable
            and (action.apart <= ALIKE_APART or narrow.confidence >= SURE_CONFIDENCE)
            and complete_action(reading)
            and not self._listening(expectation.repertoire).unspellable
        )
        return Recognition(action.text, reading if sure else Reading(), sure, promising=True)

    def last_verdict(self, heard: list[Transcript], expectation: Expectation) -> Recognition:
        broad, action = heard[-1], self._action(heard, expectation)
        reading = expectation.read(broad.text)
        is_phrase = self._is_phrase(broad, expectation)
        if action and not (is_phrase and reading.whole and action.apart > ALONE_APART / 2):
            rivals = action.confusable if heard[0].confidence < SURE_CONFIDENCE else []
            return Recognition(action.text, common_ground(expectation.read(action.text), map(expectation.read, rivals)))
        return Recognition(
            broad.text, reading if is_phrase else Reading(fragment=reading.fragment and not broad.strays)
        )

    def _is_phrase(self, heard: Transcript, expectation: Expectation) -> bool:
        """Talk comes out as known words too, but seldom in the order of a phrase. A short one may be chance."""
        sounds, reading = self._spelling.sounds(heard.text), expectation.read(heard.text)
        least = SURE_CONFIDENCE if grave(reading.commands) else PHRASE_CONFIDENCE
        if not reading.commands or (len(sounds) < LONG_SOUNDS and heard.confidence < least):
            return False
        enough = PHRASE_CONFIDENCE if len(sounds) >= LONGER_SOUNDS and not heard.strays else SURE_CONFIDENCE
        if len(sounds) >= LONG_SOUNDS and reading.whole and heard.strays <= 1 and heard.confidence >= enough:
            return True
        phrases = phrase_index_of(expectation.repertoire, self._spelling).nearest_phrases(heard.text, 1)
        apart = min(Levenshtein.normalized_distance(sounds, self._spelling.sounds(phrase)) for phrase in phrases)
        in_order = not heard.strays and _pairs(heard.text) <= self._listening(expectation.repertoire).pairs
        return apart <= ALIKE_APART or (in_order and heard.confidence >= PHRASE_CONFIDENCE)

    def _action(self, heard: list[Transcript], expectation: Expectation) -> _Action | None:
        """The plain shot or move that both heard. Even the narrow one strays: it knows only pairs of words."""
        narrow, broad = heard[0].text, heard[-1].text
        nearest = phrase_index_of(expectation.repertoire, self._spelling).nearest_plain(narrow)
        if not nearest:
            return None
        text, least = nearest[0]
        misses = (other for others in self._spelling.near_misses.values() for other in others)
        if expectation.drops_veto(broad, text) or any(f" {other} " in f" {broad} " for other in misses):
            return None
        ours, theirs = self._spelling.sounds(text), self._spelling.sounds(broad)
        apart = max(least / len(ours), Levenshtein.normalized_distance(ours, theirs))
        exact = least <= CONFUSABLE_SOUNDS + 1 and heard[0].confidence >= SURE_CONFIDENCE
        if apart > (ALONE_APART_IF_EXACT if exact else ALONE_APART) or ours[-ENDING_SOUNDS:] != theirs[-ENDING_SOUNDS:]:
            return None
        return _Action(text, apart, [rival for rival, distance in nearest[1:] if distance <= least + CONFUSABLE_SOUNDS])

    @cached_property
    def _open(self) -> KaldiDecoder:
        return KaldiDecoder(self._model)

    def _open_verdict(self, samples: Samples, expectation: Expectation) -> Recognition | None:
        """A new toy's name is in no grammar. Listening for anything is many times slower, so it comes last."""
        heard = self._open.finish(samples)
        reading = expectation.read(heard.text)
        return Recognition(heard.text, reading) if _names(reading) else None


def _names(reading: Reading) -> bool:
    return any(command.name for command in reading.commands)
