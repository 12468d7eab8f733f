"""Whisper as a recogniser: the expected sentences in its first pass, and an open search in its second."""

from pathlib import Path

import numpy as np

from gamemaster.audio.gain import levelled
from gamemaster.audio.samples import Samples
from gamemaster.heap import release_freed_memory
from gamemaster.hearing.confidence import decide, with_a_guess
from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.recogniser import Recogniser
from gamemaster.hearing.recognition import Recognition, new_names
from gamemaster.hearing.spelling import spelling_of
from gamemaster.hearing.whisper.model import USUAL_STRENGTH, Whisper, is_close
from gamemaster.hearing.whisper.nbest import Decoding
from gamemaster.hearing.whisper.searcher import Searcher
from gamemaster.messages import UserError
from gamemaster.narration.creatures import natural_style
from gamemaster.rules.commands import Command


def _nameless(heard: Recognition) -> list[Command]:
    return [command.but(name=None) for command in heard.reading.commands]


class WhisperRecogniser(Recogniser):
    def __init__(self, folder: Path, lang: str) -> None:
        self._spelling = spelling_of(lang)
        try:
            self._searcher = Searcher(Whisper(folder, lang, self._spelling.script), self._spelling)
        except Exception:  # the tokenizer and onnxruntime raise nothing narrower
            raise UserError("hearing.broken_model", path=folder) from None
        self._decoding: Decoding | None = None

    def begin(self, expectation: Expectation) -> None:
        self._decoding = None
        release_freed_memory()
        self._searcher.aids(expectation.repertoire)

    def first_pass(self, samples: Samples, expectation: Expectation) -> Recognition:
        self._decoding = Decoding(self._searcher, samples, expectation)
        return self._decide(self._decoding)

    def second_pass(self, samples: Samples, expectation: Expectation) -> Recognition:
        decoding = self._decoding
        if not (decoding and decoding.expectation is expectation and np.array_equal(decoding.samples, samples)):
            decoding = Decoding(self._searcher, samples, expectation)
        self._decoding = None
        decoding.search_openly()
        heard = self._decide(decoding)
        if expectation.takes_new_names and self._has_a_rare_name(heard) and is_close(levelled(samples)):
            # The whole adapter blurs a rare word.
            again = Decoding(self._searcher, samples, expectation, USUAL_STRENGTH)
            again.search_openly()
            if _nameless(respelt := self._decide(again)) == _nameless(heard):
                return respelt
        return heard

    def _has_a_rare_name(self, heard: Recognition) -> bool:
        """Neither a usual name for a toy nor a known animal."""
        common = {name.lower() for name in self._spelling.toy_names}
        return any(not (name.lower() in common or natural_style(name)) for name in new_names(heard.reading.commands))

    def _decide(self, decoding: Decoding) -> Recognition:
        nbest, expectation = decoding.nbest, decoding.expectation
        return with_a_guess(decide(nbest, decoding.posteriors(), expectation.context), nbest, expectation)
