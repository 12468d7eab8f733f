"""Bigram counts for this table, from sayings, sample sentences and the grammar's phrases."""

import re
from collections import defaultdict
from functools import cache
from itertools import pairwise

from gamemaster.folders import GRAMMARS
from gamemaster.hearing.expectation import Repertoire
from gamemaster.hearing.spelling import Spelling
from gamemaster.morphology import inflection_of

EDGE = ""  # stands before the first word of a sentence and after the last
# Beside the sayings, which together weigh 1.
_SAMPLE_WEIGHT, _PHRASES_WEIGHT, _PLAIN_WEIGHT, _ANSWERS_WEIGHT = 0.8, 0.3, 0.2, 0.5
# The wordings of one part of a sentence, each with its share.
_Part = list[tuple[str, float]]
Pairs = dict[str, dict[str, float]]


def _saying_part(choices: str, repertoire: Repertoire, spelling: Spelling) -> _Part:
    units = [*repertoire.units * 2, *((words, None) for words in spelling.callings)]
    in_role, options = inflection_of(spelling.lang).in_role, choices.split("|")
    part = []
    for option in options:
        slot = re.search(r"\{(\w+)\}", option)
        texts = [option.replace(slot[0], in_role(words, slot[1], sex)) for words, sex in units] if slot else [option]
        part += [(text, 1 / len(options) / len(texts)) for text in texts]
    return part


@cache
def _sampled_pairs(lang: str) -> list[tuple[str, str, float]]:
    """From `bigrams.tsv`, which `tools.word_pairs` writes: each pair with how often it comes in a sentence."""
    counts = [
        (before.strip("."), word.strip("."), int(count))
        for line in (GRAMMARS / lang / "bigrams.tsv").read_text("utf-8").splitlines()
        for before, *followers in [line.split()]
        for word, count in (follower.split(":") for follower in followers)
    ]
    sentences = sum(count for before, _, count in counts if before == EDGE)
    return [(before, word, count / sentences) for before, word, count in counts]


class _Counter:
    def __init__(self, repertoire: Repertoire, spelling: Spelling) -> None:
        self._repertoire, self._spelling = repertoire, spelling
        self.pairs: Pairs = defaultdict(lambda: defaultdict(float))

    def add(self, parts: list[_Part], weight: float) -> None:
        """Adds the pairs of every sentence that the parts make, without listing the sentences."""
        lasts = {EDGE: weight}
        for part in parts:
            firsts: dict[str, float] = defaultdict(float)
            later: dict[str, float] = defaultdict(float)
            for text, share in part:
                if words := self._spelling.words(text):
                    firsts[words[0]] += share
                    later[words[-1]] += share * weight
                    for before, word in pairwise(words):
                        self.pairs[before][word] += share * weight
            for before, reached in lasts.items():
                for word, share in firsts.items():
                    self.pairs[before][word] += reached * share
                if (skipped := 1 - sum(firsts.values())) > 1e-6:
                    later[before] += reached * skipped
            lasts = later
        for before in lasts.keys() - {EDGE}:
            self.pairs[before][EDGE] += lasts[before]

    def add_sample(self) -> None:
        @cache
        def ends(word: str, side: int) -> dict[str, float]:
            if not word.startswith("{"):
                return {word: 1.0}
            shares: dict[str, float] = defaultdict(float)
            for text, share in _saying_part(word, self._repertoire, self._spelling):
                for end in self._spelling.words(text)[side:][:1]:
                    shares[end] += share
            return shares

        for before, word, often in _sampled_pairs(self._spelling.lang):
            for last, reached in ends(before, -1).items():
                for first, share in ends(word, 0).items():
                    self.pairs[last][first] += _SAMPLE_WEIGHT * often * reached * share


def word_pairs(repertoire: Repertoire, spelling: Spelling) -> Pairs:
    """For each word, the weight of each that follows it."""
    counter = _Counter(repertoire, spelling)
    sayings = spelling.sayings + spelling.die_sayings * repertoire.awaits_die
    parts = {choices for _, *saying in sayings for choices in saying}
    filled = {choices: _saying_part(choices, repertoire, spelling) for choices in parts}
    total = sum(often for often, *_ in spelling.sayings)
    for often, *saying in sayings:
        counter.add([filled[choices] for choices in saying], often / total)
    for texts, weight in (
        (repertoire.phrases, _PHRASES_WEIGHT),
        (repertoire.plain, _PLAIN_WEIGHT),
        (repertoire.answers, _ANSWERS_WEIGHT),
    ):
        counter.add([[(text, 1 / len(texts)) for text in texts]], weight)
    counter.add_sample()
    return counter.pairs
