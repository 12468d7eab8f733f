"""Whisper as the first or the second pass."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from gamemaster.audio.gain import levelled
from gamemaster.audio.samples import RATE, Samples
from gamemaster.hearing.confidence import judge, likeliest_command
from gamemaster.hearing.expectation import Expectation, Repertoire
from gamemaster.hearing.hypothesis import Hypothesis
from gamemaster.hearing.lm.bigrams import bigrams_of
from gamemaster.hearing.lm.phrase_index import phrase_index_of
from gamemaster.hearing.lm.respelling import Respeller
from gamemaster.hearing.recogniser import Recogniser, Signal
from gamemaster.hearing.recognition import Recognition, common_ground, complete_action
from gamemaster.hearing.spelling import spelling_of
from gamemaster.hearing.whisper.lookahead import Lookahead
from gamemaster.hearing.whisper.memory import release_freed_memory
from gamemaster.hearing.whisper.model import Whisper
from gamemaster.hearing.whisper.nbest import NBest
from gamemaster.hearing.whisper.search import search
from gamemaster.messages import UserError

TOKENS_A_SECOND = 9
MARGIN_SECONDS = 0.15


def _is_die(verdict: Recognition) -> bool:
    return [(command.intent, command.value is None) for command in verdict.reading.commands] == [("roll", False)]


class WhisperRecogniser(Recogniser):
    def __init__(self, folder: Path, lang: str) -> None:
        self._spelling = spelling_of(lang)
        try:
            self._model = Whisper(folder, lang, self._spelling.script)
        except Exception:  # the tokenizer and onnxruntime raise nothing narrower
            raise UserError("hearing.broken_model", path=folder) from None
        self._last = Recognition()
        self._aids = lru_cache(maxsize=3)(self._new_aids)

    def _new_aids(self, repertoire: Repertoire) -> tuple[Lookahead, Respeller]:
        odds = bigrams_of(repertoire, self._spelling)
        return Lookahead(odds, self._model.tokens, self._spelling), Respeller(odds, self._spelling)

    def begin(self, expectation: Expectation) -> None:
        self._aids(expectation.repertoire)
        phrase_index_of(expectation.repertoire, self._spelling)

    def candidates(
        self, samples: Samples, expectation: Expectation, hint: str | None = None, on_promise: Signal | None = None
    ) -> list[Hypothesis]:
        guide, respeller = self._aids(expectation.repertoire)
        tree = self._model.listen(levelled(samples))
        searched = search(tree, guide, 8 + TOKENS_A_SECOND * len(samples) // RATE)
        if on_promise and any(complete_action(expectation.read(text)) for text in searched.known[:1]):
            on_promise()
        candidates = NBest(tree, expectation, searched, len(samples) / RATE - MARGIN_SECONDS)
        candidates.add_repairs(respeller, hint)
        if best := likeliest_command(candidates.found, expectation):
            candidates.add_rivals(best)
        return candidates.found

    def opinion(
        self,
        samples: Samples,
        expectation: Expectation,
        earlier: Recognition | None = None,
        on_promise: Signal | None = None,
    ) -> Recognition:
        if earlier is None or earlier is not self._last:  # alone, it would only say the same again
            found = self.candidates(samples, expectation, earlier.text if earlier else None, on_promise)
            self._last = judge(found, expectation)
            if earlier and _is_die(earlier) and _is_die(self._last):
                # On a lone number the larger model is no better than the smaller, so they must agree.
                self._last = replace(self._last, reading=common_ground(self._last.reading, [earlier.reading]))
            release_freed_memory()
        return self._last
