"""A bigram language model: how likely a run of known words is at this table."""

from collections.abc import Iterable
from math import log

from gamemaster.hearing.expectation import Repertoire
from gamemaster.hearing.lm.counts import EDGE, word_pairs
from gamemaster.hearing.lm.lexicon import pronunciations
from gamemaster.hearing.spelling import Spelling, folded

_SHARE_OF_ANY_WORD = 0.04
# Nobody counted real speech, so a pair that was never seen must stay possible.
_TRUST_IN_PAIRS = 0.75
_ONCE_SEEN = 5e-4  # about the weight of one sample sentence
_LONGEST_WORD = 12
_UNKNOWN_WORD, _UNKNOWN_SOUND = -8.0, -1.5
_NEW_NAME = -15.0  # below the odds of a usual toy, so that a stray sound after its name is not kept


class BigramModel:
    """Over the lexicon and `own_words`, such as the toys' names. Words are folded, and numbers are spelt out."""

    def __init__(self, repertoire: Repertoire, spelling: Spelling) -> None:
        self._spelling = spelling
        pairs = word_pairs(repertoire, spelling)
        counts = {word: sum(followers.values()) for word, followers in pairs.items()}
        self._lexicon = pronunciations(spelling)
        words = {*map(folded, repertoire.names), *pairs}.union(*pairs.values())
        self.own_words = {word for word in words if word not in self._lexicon}
        self._least = _SHARE_OF_ANY_WORD / (len(self._lexicon) + len(self.own_words))
        scale = (1 - _SHARE_OF_ANY_WORD) / sum(counts.values())
        self._counted = {word: scale * count for word, count in counts.items()}
        self._after: dict[str, tuple[float, dict[str, float]]] = {}
        for word, count in counts.items():
            trust = _TRUST_IN_PAIRS * count / (count + _ONCE_SEEN)
            self._after[word] = 1 - trust, {each: trust * share / count for each, share in pairs.pop(word).items()}

    def knows(self, word: str) -> bool:
        return word in self._lexicon or word in self.own_words

    def alone(self, word: str) -> float:
        """A known word's share of all words said."""
        return self._least + self._counted.get(word, 0.0)

    def after(self, before: str) -> tuple[float, dict[str, float]]:
        """The share that is left to `alone`, and what is added to it for the words known to follow."""
        return self._after.get(before, (1.0, {}))

    def of(self, before: str, word: str) -> float:
        left, followers = self.after(before)
        return log(left * self.alone(word) + followers.get(word, 0.0))

    def of_text(self, text: str) -> float:
        """The log-probability of its likeliest division into words."""
        best = {EDGE: 0.0}
        for written in self._spelling.words(text):
            unknown = _UNKNOWN_WORD + _UNKNOWN_SOUND * len(self._spelling.sounds(written))
            best = self._divided(written, best) or {written: max(best.values()) + unknown}
        return max(odds + self.of(last, EDGE) for last, odds in best.items())

    def of_text_with_names(self, text: str, rest: str, names: int) -> float:
        """While toys are being named, one unknown name is as likely as another. `rest` is the text without them."""
        return max(self.of_text(text), self.of_text(rest) + _NEW_NAME * names) if names else self.of_text(text)

    def _divided(self, written: str, starts: dict[str, float]) -> dict[str, float]:
        """The odds of the text so far by its last word, with this run of letters added as known words."""
        reached = [starts]
        for end in range(1, len(written) + 1):
            cuts: Iterable[int] = range(max(0, end - _LONGEST_WORD), end) if self._spelling.agglutinative else [0]
            reached.append(
                {
                    word: max(odds + self.of(last, word) for last, odds in reached[cut].items())
                    for cut in cuts
                    if reached[cut] and self.knows(word := written[cut:end])
                }
            )
        return reached[-1]
