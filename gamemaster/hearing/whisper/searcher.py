"""Whisper with all that can be prepared before an utterance."""

from dataclasses import dataclass
from functools import lru_cache

from gamemaster.hearing.expectation import KEPT_REPERTOIRES, Repertoire
from gamemaster.hearing.lm.bigrams import BigramModel
from gamemaster.hearing.lm.phrase_index import PhraseIndex, phrase_index_of
from gamemaster.hearing.lm.respelling import Respeller
from gamemaster.hearing.spelling import Spelling
from gamemaster.hearing.whisper import spotter
from gamemaster.hearing.whisper.lookahead import Lookahead
from gamemaster.hearing.whisper.model import Whisper
from gamemaster.hearing.whisper.scoring import Prior

_PREPARED_SENTENCES, _PREPARED_AT_ONCE = 160, 20


@dataclass(frozen=True)
class Aids:
    """What the searches need of one repertoire."""

    lookahead: Lookahead
    respeller: Respeller
    phrases: PhraseIndex


class Searcher:
    def __init__(self, model: Whisper, spelling: Spelling) -> None:
        self.model, self.prior, self._spelling = model, Prior(model), spelling
        self.faces = spotter.table_of(spelling.lang, model.fingerprint)
        self.aids = lru_cache(maxsize=KEPT_REPERTOIRES)(self._new_aids)

    def _new_aids(self, repertoire: Repertoire) -> Aids:
        spelling, tokens = self._spelling, self.model.tokens
        written = sorted(map(spelling.as_whisper_writes, repertoire.plain[:_PREPARED_SENTENCES]))
        for start in range(0, len(written), _PREPARED_AT_ONCE):
            self.prior.of([tuple(tokens.encode(text[:-1])) for text in written[start : start + _PREPARED_AT_ONCE]])
        odds = BigramModel(repertoire, spelling)
        return Aids(Lookahead(odds, tokens, spelling), Respeller(odds, spelling), phrase_index_of(repertoire, spelling))
