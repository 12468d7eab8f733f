"""The likeliest runs of known words that sound like a transcript, wherever its spaces fell."""

from collections import defaultdict
from itertools import accumulate, combinations

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from gamemaster.hearing.lm.bigrams import BigramModel
from gamemaster.hearing.lm.counts import EDGE
from gamemaster.hearing.lm.lexicon import pronunciations
from gamemaster.hearing.spelling import Spelling

# In log-probability, for each half-wrong sound: once for a garbled transcript, and once for a good one.
_SOUND_COSTS = (1.0, 2.5)
_USUAL_WORDS = 1200
_LONGEST_WORD_SOUNDS, _LONGEST_TEXT_SOUNDS = 14, 120
_WORDS_A_SPAN, _WIDTH = 3, 8
_KEPT_WORD_ODDS = -7.0
# For each run of sounds, by where it starts and ends: words, each with how many half sounds of it differ.
_Matches = dict[tuple[int, int], list[tuple[str, int]]]


class Respeller:
    def __init__(self, odds: BigramModel, spelling: Spelling) -> None:
        self._odds, self._spelling = odds, spelling
        sounds = pronunciations(spelling) | {word: spelling.fine_sounds(word) for word in odds.own_words if word}
        self._words = sorted(sounds, key=lambda word: (-odds.alone(word), word))
        self._sounds = [sounds[word] for word in self._words]
        self._costs = -np.log([odds.alone(word) for word in self._words], dtype=np.float32)

    def respellings(self, text: str, kept: frozenset[str] = frozenset()) -> list[str]:
        """The likeliest first. `kept` are words of the text that may stay as they are."""
        words = self._spelling.words(text)
        parts = [self._spelling.fine_sounds(word) for word in words]
        sounds, breaks = "".join(parts), list(accumulate(map(len, parts), initial=0))
        if not 0 < len(sounds) <= 2 * _LONGEST_TEXT_SOUNDS:
            return []
        places = sorted({*range(0, len(sounds), 2), *breaks})
        # Rare words could spell anything, so they are tried only where the transcript has whole words.
        matches = self._matches(sounds, places, _USUAL_WORDS) | self._matches(sounds, breaks, len(self._words))
        for word, start, end in zip(words, breaks, breaks[1:], strict=False):
            if word in kept:
                matches.setdefault((start, end), []).append((word, 0))
        runs = [self._runs(matches, places, cost) for cost in _SOUND_COSTS]
        return list(dict.fromkeys(each[rank] for rank in range(_WIDTH) for each in runs if rank < len(each)))

    def _matches(self, sounds: str, places: list[int], count: int) -> _Matches:
        spans = [(start, end) for start, end in combinations(places, 2) if 0 < end - start <= 2 * _LONGEST_WORD_SOUNDS]
        if not spans:
            return {}
        pieces = [sounds[start:end] for start, end in spans]
        wrong = process.cdist(pieces, self._sounds[:count], scorer=Levenshtein.distance, dtype=np.uint8)
        best = [
            np.argpartition(wrong * np.float32(cost) + self._costs[:count], _WORDS_A_SPAN)[:, :_WORDS_A_SPAN]
            for cost in _SOUND_COSTS
        ]
        return {
            span: [(self._words[word], int(row[word])) for word in sorted(set(words))]
            for span, row, words in zip(spans, wrong, np.hstack(best).tolist(), strict=True)
        }

    def _runs(self, matches: _Matches, places: list[int], sound_cost: float) -> list[str]:
        reached: dict[int, dict[tuple[str, ...], float]] = defaultdict(dict, {0: {(EDGE,): 0.0}})
        for start in places[:-1]:
            best = sorted(reached[start].items(), key=lambda run: -run[1])[:_WIDTH]
            for end in places:
                for word, wrong in matches.get((start, end), ()):
                    for words, merit in best:
                        odds = self._odds.of(words[-1], word) if self._odds.knows(word) else _KEPT_WORD_ODDS
                        longer, merit_now = (*words, word), merit + odds - sound_cost * wrong
                        reached[end][longer] = max(merit_now, reached[end].get(longer, -np.inf))
        whole = {words: merit + self._odds.of(words[-1], EDGE) for words, merit in reached[places[-1]].items()}
        return [self._spelling.written(words[1:]) for words in sorted(whole, key=lambda run: -whole[run])[:_WIDTH]]
