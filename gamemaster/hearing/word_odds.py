"""How likely a run of known words is at this table: a model of word pairs."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import log

from gamemaster.hearing.expectation import Repertoire
from gamemaster.hearing.spelling import Spelling, folded
from gamemaster.language.inflection import inflection_of

EDGE = ""  # stands before the first word of a sentence and after the last
# Beside the sayings, which together weigh 1.
_PHRASES_WEIGHT, _PLAIN_WEIGHT, _ANSWERS_WEIGHT = 0.5, 0.2, 0.5
_SHARE_OF_ANY_WORD = 0.04
# Nobody counted real speech, so a pair that the sayings and phrases lack must stay possible.
_TRUST_IN_PAIRS = 0.75
_LONGEST_WORD = 12
_UNKNOWN_WORD, _UNKNOWN_SOUND = -8.0, -1.5
# The wordings of one part of a sentence, each with its share.
_Part = list[tuple[str, float]]


def _saying_part(choices: str, repertoire: Repertoire, spelling: Spelling) -> _Part:
    units = [*repertoire.units * 2, *((words, None) for words in spelling.callings)]
    in_role, options = inflection_of(spelling.lang).in_role, choices.split("|")
    part = []
    for option in options:
        slot = re.search(r"\{(\w+)\}", option)
        texts = [option.replace(slot[0], in_role(words, slot[1], sex)) for words, sex in units] if slot else [option]
        part += [(text, 1 / len(options) / len(texts)) for text in texts]
    return part


class WordOdds:
    """Words are folded here, and numbers are spelt out."""

    def __init__(self, repertoire: Repertoire, spelling: Spelling) -> None:
        self._spelling = spelling
        self._pairs: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        sayings = spelling.sayings + spelling.die_sayings * repertoire.awaits_die
        parts = {choices for _, *saying in sayings for choices in saying}
        filled = {choices: _saying_part(choices, repertoire, spelling) for choices in parts}
        total = sum(often for often, *_ in spelling.sayings)
        for often, *saying in sayings:
            self._count([filled[choices] for choices in saying], often / total)
        for texts, weight in (
            (repertoire.phrases, _PHRASES_WEIGHT),
            (repertoire.plain, _PLAIN_WEIGHT),
            (repertoire.answers, _ANSWERS_WEIGHT),
        ):
            self._count([[(text, 1 / len(texts)) for text in texts]], weight)

        counts = {word: sum(followers.values()) for word, followers in self._pairs.items()}
        self.alone = dict.fromkeys(map(folded, repertoire.words), _SHARE_OF_ANY_WORD / len(repertoire.words))
        scale, least = (1 - _SHARE_OF_ANY_WORD) / sum(counts.values()), _PHRASES_WEIGHT / len(repertoire.phrases)
        self._after: dict[str, tuple[float, dict[str, float]]] = {}
        for word, count in counts.items():
            self.alone[word] = self.alone.get(word, 0.0) + scale * count
            trust = _TRUST_IN_PAIRS * count / (count + least)
            self._after[word] = 1 - trust, {each: trust * share / count for each, share in self._pairs[word].items()}

    def _count(self, parts: list[_Part], weight: float) -> None:
        """Adds the pairs of every sentence that the parts make, without listing the sentences."""
        lasts = {EDGE: weight}
        for part in parts:
            firsts: dict[str, float] = defaultdict(float)
            later: dict[str, float] = defaultdict(float)
            for text, share in part:
                if words := self._words(text):
                    firsts[words[0]] += share
                    later[words[-1]] += share * weight
                    for before, word in pairwise(words):
                        self._pairs[before][word] += share * weight
            for before, reached in lasts.items():
                for word, share in firsts.items():
                    self._pairs[before][word] += reached * share
                if (skipped := 1 - sum(firsts.values())) > 1e-6:
                    later[before] += reached * skipped
            lasts = later
        for before in lasts.keys() - {EDGE}:
            self._pairs[before][EDGE] += lasts[before]

    def after(self, before: str) -> tuple[float, dict[str, float]]:
        """The share that is left to `alone`, and what is added to it for the words known to follow."""
        return self._after.get(before, (1.0, {}))

    def of(self, before: str, word: str) -> float:
        left, followers = self.after(before)
        return log(left * self.alone[word] + followers.get(word, 0.0))

    def of_text(self, text: str) -> float:
        """The log-probability of its likeliest division into words."""
        best = {EDGE: 0.0}
        for written in self._words(text):
            unknown = _UNKNOWN_WORD + _UNKNOWN_SOUND * len(self._spelling.sounds(written))
            best = self._divided(written, best) or {written: max(best.values()) + unknown}
        return max(odds + self.of(last, EDGE) for last, odds in best.items())

    def _divided(self, written: str, starts: dict[str, float]) -> dict[str, float]:
        """The odds of the text so far by its last word, with this run of letters added as known words."""
        reached = [starts]
        for end in range(1, len(written) + 1):
            cuts: Iterable[int] = range(max(0, end - _LONGEST_WORD), end) if self._spelling.agglutinative else [0]
            reached.append(
                {
                    word: max(odds + self.of(last, word) for last, odds in reached[cut].items())
                    for cut in cuts
                    if reached[cut] and (word := written[cut:end]) in self.alone
                }
            )
        return reached[-1]

    def _words(self, text: str) -> list[str]:
        return [word for written in self._spelling.spelt_out(text).split() if (word := folded(written))]


odds_of = lru_cache(maxsize=3)(WordOdds)
