"""What a transcript sounds like among the game's own words and phrases."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from gamemaster.hearing.expectation import Repertoire
from gamemaster.hearing.spelling import Spelling, folded

COMMON_IN_PHRASES = 6
# Costs in half-wrong sounds. Words are of three tiers: common in the phrases, found in them, or merely known.
_WORD_COSTS = (0.0, 1.0, 2.0)
# Each respelling has its last tier and a cost for every word: the higher, the fewer and longer its words.
_RESPELLINGS = ((2, 1.0), (2, 3.0), (1, 2.0), (1, 5.0), (0, 2.0), (0, 5.0))
_CUT_WORD_COST = 0.6
_LONGEST_WORD_SOUNDS = 16


@dataclass(frozen=True)
class Makeup:
    """How many of a text's words are common or rarer game words, and how many of its sounds belong to neither."""

    common: int = 0
    rare: int = 0
    unknown: int = 0


class Repairer:
    def __init__(self, repertoire: Repertoire, spelling: Spelling) -> None:
        self._spelling = spelling
        self._phrases, self._plain = repertoire.phrases, repertoire.plain
        self._phrase_sounds = [spelling.fine_sounds(phrase) for phrase in repertoire.phrases]
        self._plain_sounds = [spelling.sounds(sentence) for sentence in repertoire.plain]
        # The words that may follow each start of a plain sentence.
        self.plain_after: dict[str, dict[str, None]] = {}
        for sentence in repertoire.plain:
            words = spelling.as_whisper_writes(sentence).split()
            for count in range(len(words)):
                self.plain_after.setdefault(" ".join(words[:count]), {})[" ".join(words[: count + 1])] = None
        counts = Counter(word.lower() for phrase in repertoire.phrases for word in phrase.split())
        common = {word for word, count in counts.items() if count >= COMMON_IN_PHRASES}
        common.update(word for sentence in repertoire.plain for word in sentence.split())
        ranks = dict.fromkeys(repertoire.words, 2) | dict.fromkeys(counts, 1) | dict.fromkeys(common, 0)
        self._words = sorted(ranks, key=lambda word: (ranks[word], word))
        self._sounds = [spelling.fine_sounds(word) for word in self._words]
        self._costs = np.array([_WORD_COSTS[ranks[word]] for word in self._words], np.float32)
        self._tiers = [len(common), len(common | set(counts)), len(ranks)]
        self._is_common = {folded(word): word in common for word in reversed(self._words)}

    def nearest_phrases(self, text: str, count: int) -> list[str]:
        sounds = self._spelling.fine_sounds(text)
        found = process.extract(sounds, self._phrase_sounds, scorer=Levenshtein.normalized_distance, limit=count)
        return [self._phrases[index] for _, _, index in found]

    def is_plain(self, sounds: str) -> bool:
        return sounds in self._plain_sounds

    def nearest_plain(self, text: str) -> list[tuple[str, int]]:
        """The plain shots and moves that sound most like the text, each with how many of its sounds differ."""
        found = process.extract(self._spelling.sounds(text), self._plain_sounds, scorer=Levenshtein.distance, limit=4)
        return [(self._plain[index], distance) for _, distance, index in found]

    def distance_to_plain(self, text: str) -> float:
        """The share of sounds that differ from the nearest plain shot or move."""
        sounds = self._spelling.sounds(text)
        nearest = process.extractOne(sounds, self._plain_sounds, scorer=Levenshtein.normalized_distance)
        return nearest[1] if nearest else 1.0

    def respellings(self, text: str, kept: frozenset[str] = frozenset()) -> list[str]:
        """The closest runs of known words, wherever the spaces fell. `kept` are words that may stay as they are."""
        words = [folded(word) for word in self._spelling.spelt_out(text).split()]
        letters, breaks = "".join(words), set(np.cumsum([len(word) for word in words]).tolist())
        spans = {
            (start, end): sounds
            for end in range(1, len(letters) + 1)
            for start in range(max(0, end - _LONGEST_WORD_SOUNDS), end)
            if len(sounds := self._spelling.fine_sounds(letters[start:end])) <= 2 * _LONGEST_WORD_SOUNDS
        }
        if not spans or not self._words:
            return []
        wrong = process.cdist(list(spans.values()), self._sounds, scorer=Levenshtein.distance, dtype=np.uint8)
        found = []
        for tier, word_cost in _RESPELLINGS:
            size = self._tiers[tier] or len(self._words)
            costs = wrong[:, :size] + self._costs[:size]
            best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0.0, ())}
            for (start, end), row, word in zip(spans, costs, costs.argmin(axis=1), strict=True):
                own = letters[start:end]
                spelt, cost = (own, 0.0) if own in kept else (self._words[word], float(row[word]))
                cost += best[start][0] + word_cost + _CUT_WORD_COST * (end not in breaks)
                if end not in best or cost < best[end][0]:
                    best[end] = (cost, (*best[start][1], spelt))
            found.append(" ".join(best[len(letters)][1]))
        return list(dict.fromkeys(found))

    def makeup(self, text: str) -> Makeup:
        parts = [self._word_makeup(folded(word)) for word in self._spelling.spelt_out(text).replace("-", " ").split()]
        return Makeup(*map(sum, zip((0, 0, 0), *parts, strict=True)))

    def _word_makeup(self, word: str) -> tuple[int, int, int]:
        if word in self._is_common:
            return (1, 0, 0) if self._is_common[word] else (0, 1, 0)
        if not self._spelling.agglutinative or len(word) < 2:
            return 0, 0, len(self._spelling.sounds(word))
        best = [(0, 0, 0)]
        for end in range(1, len(word) + 1):
            starts = [start for start in range(end) if start == end - 1 or word[start:end] in self._is_common]
            ways = [np.add(best[start], self._word_makeup(word[start:end])).tolist() for start in starts]
            best.append(min(ways, key=lambda way: way[0] + 1.5 * way[1] + way[2]))
        return best[-1]


repairer_of = lru_cache(maxsize=3)(Repairer)
