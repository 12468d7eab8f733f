"""A phonetic index of the game's own phrases: which of them a transcript sounds like."""

from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from gamemaster.hearing.expectation import KEPT_REPERTOIRES, Repertoire
from gamemaster.hearing.spelling import Spelling


class PhraseIndex:
    def __init__(self, repertoire: Repertoire, spelling: Spelling) -> None:
        self._spelling = spelling
        self._phrases = repertoire.phrases
        self._plain = list(dict.fromkeys(map(spelling.without_articles, repertoire.plain)))
        self._phrase_sounds = [spelling.fine_sounds(phrase) for phrase in repertoire.phrases]
        self._plain_sounds = [spelling.sounds(sentence) for sentence in self._plain]
        # The words that may follow each start of a plain sentence.
        self.plain_after: dict[str, dict[str, None]] = {}
        for sentence in repertoire.plain:
            words = spelling.as_whisper_writes(sentence).split()
            for count in range(len(words)):
                self.plain_after.setdefault(" ".join(words[:count]), {})[" ".join(words[: count + 1])] = None

    def nearest_phrases(self, text: str, count: int) -> list[str]:
        sounds = self._spelling.fine_sounds(text)
        found = process.extract(sounds, self._phrase_sounds, scorer=Levenshtein.normalized_distance, limit=count)
        return [self._phrases[index] for _, _, index in found]

    def nearest_plain(self, text: str) -> list[tuple[str, int]]:
        """The plain shots and moves that sound most like the text, each with how many of its sounds differ."""
        sounds = self._spelling.sounds(self._spelling.without_articles(text))
        found = process.extract(sounds, self._plain_sounds, scorer=Levenshtein.distance, limit=4)
        return [(self._plain[index], distance) for _, distance, index in found]


phrase_index_of = lru_cache(maxsize=KEPT_REPERTOIRES)(PhraseIndex)
