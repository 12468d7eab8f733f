"""Whisper as a first or a second opinion."""

import struct
from functools import lru_cache
from pathlib import Path

from gamemaster.hearing.expectation import Expectation, Repertoire
from gamemaster.hearing.guide import Guide, phrase_guide, word_guide
from gamemaster.hearing.heard import RATE, Samples
from gamemaster.hearing.judge import judge
from gamemaster.hearing.recogniser import Recogniser
from gamemaster.hearing.spelling import spelling_of
from gamemaster.hearing.verdict import Verdict
from gamemaster.hearing.voice import levelled
from gamemaster.hearing.whisper_model import Whisper
from gamemaster.hearing.whisper_search import Candidate, Origin, search
from gamemaster.messages import UserError

TOKENS_A_SECOND = 9


class WhisperOpinion(Recogniser):
    def __init__(self, folder: Path, lang: str) -> None:
        self._spelling = spelling_of(lang)
        try:
            self._model = Whisper(folder, lang, self._spelling.script)
        except (RuntimeError, ValueError, LookupError, OSError, struct.error):
            raise UserError("hearing.broken_model", path=folder) from None
        self._guides = lru_cache(maxsize=3)(self._new_guides)

    def _new_guides(self, repertoire: Repertoire) -> dict[Origin, Guide]:
        return {
            "phrases": phrase_guide(repertoire.phrases, self._model.tokens, self._spelling),
            "words": word_guide(repertoire.words, self._model.tokens, self._spelling),
        }

    def begin(self, expectation: Expectation) -> None:
        self._guides(expectation.repertoire)

    def candidates(self, samples: Samples, expectation: Expectation) -> list[Candidate]:
        tree = self._model.listen(levelled(samples), expectation.prompt)
        return search(tree, self._guides(expectation.repertoire), 4 + TOKENS_A_SECOND * len(samples) // RATE)

    def opinion(self, samples: Samples, expectation: Expectation, earlier: Verdict | None = None) -> Verdict:
        return judge(self.candidates(samples, expectation), expectation, len(samples) / RATE)
