"""Vosk as the fast first opinion, or as the only one."""

from functools import lru_cache
from pathlib import Path

from gamemaster.hearing.expectation import Expectation, Repertoire
from gamemaster.hearing.heard import Samples
from gamemaster.hearing.recogniser import Recogniser
from gamemaster.hearing.spelling import spelling_of
from gamemaster.hearing.verdict import Verdict, complete_action
from gamemaster.hearing.vosk_model import VoskModel
from gamemaster.hearing.vosk_recogniser import VoskRecogniser
from gamemaster.language.context import Reading


class VoskOpinion(Recogniser):
    def __init__(self, folder: Path, lang: str) -> None:
        self._model = VoskModel(folder, spelling_of(lang))
        self._listening_for = lru_cache(maxsize=2)(self._new_recogniser)

    def _new_recogniser(self, repertoire: Repertoire) -> VoskRecogniser:
        return VoskRecogniser(self._model, repertoire.phrases, repertoire.words)

    def begin(self, expectation: Expectation) -> None:
        self._listening_for(expectation.repertoire).restart()

    def follow(self, samples: Samples, expectation: Expectation) -> None:
        self._listening_for(expectation.repertoire).follow(samples)

    def opinion(self, samples: Samples, expectation: Expectation, earlier: Verdict | None = None) -> Verdict:
        heard = self._listening_for(expectation.repertoire).finish(samples)
        reading = expectation.read(heard.text)
        if heard.strays or heard.confidence < 0.5:
            return Verdict(heard.text, Reading(), promising=bool(reading.commands))
        return Verdict(
            heard.text, reading, heard.confidence > 0.95 and complete_action(reading), bool(reading.commands)
        )
