"""Vosk as the fast first pass, or as the only one.

Two decoders listen. One knows only the plain shots and moves, which it seldom confuses, but it makes one of any
sound. The other knows all the phrases and some talk, and must have heard nearly the same.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from gamemaster.audio.samples import Samples
from gamemaster.hearing.confidence import Meaning, outcome, pooled
from gamemaster.hearing.expectation import KEPT_REPERTOIRES, Expectation, Repertoire
from gamemaster.hearing.lm.phrase_index import phrase_index_of
from gamemaster.hearing.recogniser import Recogniser
from gamemaster.hearing.recognition import Recognition, complete_action, grave, new_names
from gamemaster.hearing.spelling import Spelling
from gamemaster.hearing.vosk.decoder import KaldiDecoder, Transcript
from gamemaster.hearing.vosk.model import VoskModel
from gamemaster.language.context import Reading
from gamemaster.messages import Message, Notify

# A phrase that is listed more often is that much likelier.
ACTION_REPEATS, SAYING_REPEATS = 12, 3
# The share of sounds that may differ: from a phrase, from an action to be sure of it, and from one to take it when
# there is no Whisper to ask.
ALIKE_APART, SURE_APART, ALONE_APART = 0.1, 0.17, 0.36
ALONE_APART_IF_EXACT = 0.46
SURE_CONFIDENCE, PHRASE_CONFIDENCE = 0.95, 0.7
LONG_SOUNDS, LONGER_SOUNDS = 7, 11
# The same for each word by itself, so that a short name counts as much as a long one.
SURE_WORD_APART, ALONE_WORD_APART = 0.24, 0.55
_SHORTEST_WORD = 3
# A verb's ending tells a command from a memory or a question.
ENDING_SOUNDS = 3
# Vosk is often certain and wrong between names that differ by so few sounds, as 일 번 and 이 번 do.
CONFUSABLE_SOUNDS = 1


@dataclass(frozen=True)
class _Action:
    text: str
    apart: float
    confusable: list[str]
    word_apart: float  # of the word that the broad decoder heard worst


class _Listening:
    """Everything that depends on what may be said."""

    def __init__(self, model: VoskModel, repertoire: Repertoire, narrow: KaldiDecoder | None) -> None:
        spelling = model.spelling
        actions = [other for sentence in repertoire.plain for other in (sentence, *spelling.synonyms_of(sentence))]
        talk = [other for sentence in actions for other in spelling.near_misses_of(sentence)]
        phrases = [*actions * ACTION_REPEATS, *spelling.set_phrases * SAYING_REPEATS, *repertoire.phrases]
        self.decoders = [*filter(None, [narrow]), KaldiDecoder(model, [*phrases, *talk])]
        self.pairs = {pair for phrase in set(phrases) for pair in _pairs(phrase)}
        words = {word for sentence in repertoire.plain for word in sentence.split()}
        self.unspellable = {word for word in words if not model.entries(word)}


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(["", *text.lower().split(), ""]))


def worst_word_apart(text: str, heard: str, spelling: Spelling) -> float:
    """The largest share of one word's sounds that was not heard in its place. A stray sound counts against the next."""
    words = [spelling.sounds(word) for word in text.split()]
    errors = [edit.src_pos for edit in Levenshtein.editops("".join(words), spelling.sounds(heard))]
    spans = [range(*edges) for edges in pairwise(accumulate(map(len, words), initial=0))]
    return max(sum(place in span for place in errors) / max(len(span), _SHORTEST_WORD) for span in spans)


class VoskRecogniser(Recogniser):
    def __init__(self, model: VoskModel, notify: Notify) -> None:
        self._model, self._notify = model, notify
        self._spelling = model.spelling
        narrow = lru_cache(1)(lambda plain: KaldiDecoder(model, plain, filler=False) if plain else None)
        self._listening = lru_cache(KEPT_REPERTOIRES)(lambda each: _Listening(model, each, narrow(each.plain)))
        self.is_trusted = True  # to be sure of a command by itself
        self._told: set[str] = set()
        self._heard: list[Transcript] = []

    def begin(self, expectation: Expectation) -> None:
        for decoder in self._listening(expectation.repertoire).decoders:
            decoder.restart()

    def follow(self, samples: Samples, expectation: Expectation) -> None:
        for decoder in self._listening(expectation.repertoire).decoders:
            decoder.follow(samples)

    def first_pass(self, samples: Samples, expectation: Expectation) -> Recognition:
        decoders = self._listening(expectation.repertoire).decoders
        with ThreadPoolExecutor() as threads:
            self._heard = list(threads.map(lambda decoder: decoder.finish(samples), decoders))
        narrow, broad, action = self._heard[0], self._heard[-1], self._action(expectation)
        if action is None:
            return Recognition(broad.text, promising=bool(expectation.read(broad.text).commands) and not broad.strays)
        reading = expectation.read(action.text)
        sure = (
            action.apart <= SURE_APART
            and narrow.confidence >= SURE_CONFIDENCE
            and broad.confidence >= PHRASE_CONFIDENCE
            and action.word_apart <= SURE_WORD_APART
            and not (action.confusable or broad.is_mended)
            and complete_action(reading)
            and self.is_trusted
        )
        return Recognition(action.text, reading if sure else Reading(), sure, promising=True)

    def second_pass(self, samples: Samples, expectation: Expectation) -> Recognition:
        """Only when there is no Whisper. It settles for less of the same transcripts."""
        if untold := self._listening(expectation.repertoire).unspellable - self._told:
            self._told |= untold
            self._notify(Message("hearing.unspellable", words=", ".join(sorted(untold))))
        result = self._settled(expectation)
        if expectation.takes_new_names and (not result.reading.whole or new_names(result.reading.commands)):
            return self._unrestricted(samples, expectation) or result
        return result

    def _settled(self, expectation: Expectation) -> Recognition:
        narrow, broad, action = self._heard[0], self._heard[-1], self._action(expectation)
        reading = expectation.read(broad.text)
        is_phrase = self._is_phrase(broad, expectation)
        if not action or (is_phrase and reading.whole and action.apart > ALONE_APART / 2):
            if is_phrase and broad.strays:  # the stray sound may have been a "not"
                return Recognition(broad.text, Reading(proposal=reading.commands))
            is_fragment = reading.fragment and not broad.strays
            return Recognition(broad.text, reading if is_phrase else Reading(fragment=is_fragment))
        if action.word_apart > ALONE_WORD_APART:
            return Recognition(action.text, Reading(proposal=expectation.read(action.text).commands))
        texts = [action.text, *(action.confusable if narrow.confidence < SURE_CONFIDENCE else [])]
        return Recognition(action.text, outcome(pooled(Meaning(1 / len(texts), t, expectation.read(t)) for t in texts)))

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

    def _action(self, expectation: Expectation) -> _Action | None:
        """The plain shot or move that both heard. Even the narrow one strays: it knows only pairs of words."""
        narrow, spelling = self._heard[0], self._spelling
        broad = spelling.without_articles(self._heard[-1].text)
        nearest = phrase_index_of(expectation.repertoire, spelling).nearest_plain(narrow.text)
        if not nearest:
            return None
        text, least = nearest[0]
        if spelling.dropped_vetoes(broad, text):
            return None
        ours, theirs = spelling.sounds(text), spelling.sounds(broad)
        apart = max(least / len(ours), Levenshtein.normalized_distance(ours, theirs))
        exact = least <= CONFUSABLE_SOUNDS + 1 and narrow.confidence >= SURE_CONFIDENCE
        if apart > (ALONE_APART_IF_EXACT if exact else ALONE_APART) or ours[-ENDING_SOUNDS:] != theirs[-ENDING_SOUNDS:]:
            return None
        confusable = [rival for rival, distance in nearest[1:] if distance <= least + CONFUSABLE_SOUNDS]
        return _Action(text, apart, confusable, worst_word_apart(text, broad, spelling))

    @cached_property
    def _open(self) -> KaldiDecoder:
        return KaldiDecoder(self._model)

    def _unrestricted(self, samples: Samples, expectation: Expectation) -> Recognition | None:
        """A new toy's name is in no grammar. Listening for anything is many times slower, so it comes last."""
        heard = self._open.finish(samples)
        reading = expectation.read(heard.text)
        return Recognition(heard.text, reading) if new_names(reading.commands) else None
