"""Gathers the n-best list of one utterance: first what the moment expects, and on demand what an open search finds."""

from collections.abc import Iterable

from rapidfuzz.distance import Levenshtein

from gamemaster.audio.gain import levelled
from gamemaster.audio.samples import RATE, Samples
from gamemaster.hearing import rescoring
from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.hypothesis import Hypothesis, NBest, Scores, Transcript
from gamemaster.hearing.lm import rivals
from gamemaster.hearing.spelling import folded, plain
from gamemaster.hearing.whisper import spotter
from gamemaster.hearing.whisper.model import USUAL_STRENGTH
from gamemaster.hearing.whisper.scoring import Scorer
from gamemaster.hearing.whisper.search import PRIOR_SHARE, search
from gamemaster.hearing.whisper.searcher import Searcher

MARGIN_SECONDS = 0.15
TOKENS_A_SECOND, MOST_SOUNDS_A_SECOND = (2.5, 9), 24
# The word-by-word search through the plain actions: its width, and how far a start may lie behind the best and zero.
PLAIN_WIDTH, PLAIN_BEHIND, PLAIN_FLOOR = 3, 6.0, -10.0
# A sentence is worth scoring if it differs from the free text in at most this share of its sounds, or this many.
FARTHEST, CLOSE_SOUNDS = 0.55, 3
SHORT_SOUNDS = 9
# How many meanings each way of finding sentences may add.
FROM_SEARCH, FROM_RESPELLING, FROM_PHRASES, FROM_PHRASES_IF_SHORT = 4, 4, 2, 4
# A less likely command is not worth the time that its rivals take.
WORTH_RIVALS = 0.03
# Nor is a sentence whose score lies this far behind the best worth reading.
HOPELESS_BEHIND = 13.0


def _gain(scores: Scores) -> float:
    return scores.total - PRIOR_SHARE * sum(scores.prior)


class Decoding:
    """One utterance. `nbest` starts with the expected sentences, and grows with `search_openly`."""

    def __init__(
        self, searcher: Searcher, samples: Samples, expectation: Expectation, strength: float | None = None
    ) -> None:
        """`strength` is the adapter's for a close voice. In set-up it is whole, which keeps to common toys' names."""
        self.samples, self.expectation, self._spelling = samples, expectation, expectation.spelling
        self._model, self._aids = searcher.model, searcher.aids(expectation.repertoire)
        usual = 1.0 if expectation.takes_new_names else USUAL_STRENGTH
        encoded = self._model.encode(levelled(samples), usual if strength is None else strength)
        self._sound = self._model.remember(encoded)
        self._scorer = Scorer(self._model.tree(self._sound), searcher.prior)
        self._seen: set[str] = set()
        self._best_gain = float("-inf")
        self.nbest = NBest(len(samples) / RATE)
        is_word = expectation.context.awaiting == "die" and self.nbest.seconds <= spotter.LONGEST_SECONDS
        self.word = spotter.embedding(samples, encoded) if is_word else None
        if self.word is not None and searcher.faces is not None:
            self.nbest.faces = spotter.spotted(self.word, searcher.faces)
        self._add([*expectation.answers, *self._plain_actions()], are_expected=True)
        self._add_rivals()

    def search_openly(self) -> None:
        tree = self._model.tree(self._sound, self._model.hiss)
        least, most = (int(rate * self.nbest.seconds) for rate in TOKENS_A_SECOND)
        found = search(tree, self._aids.lookahead, range(least - 1, most + 8))
        # Whisper makes up whole sentences for a grunt.
        free = found.free if self._fits(found.free) else ""
        reading = self.expectation.read(free)
        self.nbest.free = Transcript(free, reading, found.free_score, self._odds(free))
        is_short = len(self._spelling.sounds(free)) <= SHORT_SOUNDS
        count = FROM_PHRASES_IF_SHORT if is_short else FROM_PHRASES
        self._add(self._spelling.keywords * is_short, are_expected=True)
        self._add(
            self._one_a_meaning(found.known[:12], FROM_SEARCH)
            + self._one_a_meaning(filter(self._is_near, self._respellings(free)), FROM_RESPELLING)
            + self._one_a_meaning(filter(self._is_near, self._aids.phrases.nearest_phrases(free, 5 * count)), count)
            + [free] * bool(reading.commands or reading.fragment)
        )
        self._add_rivals()
        commands = [each.text for each in self.nbest.hypotheses if each.reading.commands]
        self.nbest.hypotheses = [
            each
            for each in self.nbest.hypotheses
            if each.reading.commands
            or not any(rivals.only_misinflects(each.text, command, self.expectation) for command in commands)
        ]

    def _plain_actions(self) -> list[str]:
        """Searches the plain shots and moves a whole word at a time, so that a lost first sound loses no name."""
        starts = [""]
        whole: dict[str, float] = {}
        while longer := [text for start in starts for text in self._aids.phrases.plain_after.get(start, ())]:
            gains = dict(zip(longer, map(_gain, self._scorer.scores(longer)), strict=True))
            whole |= {text: gain for text, gain in gains.items() if text.endswith(".")}
            starts = [text for text in _best(gains, PLAIN_BEHIND) if text not in whole][:PLAIN_WIDTH]
        return [plain(text) for text in _best(whole, 2 * PLAIN_BEHIND)[: 2 * PLAIN_WIDTH]]

    def posteriors(self) -> list[float]:
        return rescoring.posteriors(self.nbest, self._spelling)

    def _add_rivals(self) -> None:
        """Of the likeliest command, and once more if one of them takes its place."""
        free, rivalled = self.nbest.free, None
        for _ in range(2):
            ranked = zip(self.posteriors(), self.nbest.hypotheses, strict=True)
            chance, text = max(
                ((chance, each.text) for chance, each in ranked if each.reading.commands), default=(0, "")
            )
            if chance >= WORTH_RIVALS and text != rivalled:
                self._add(rivals.of(rivalled := text, free.text if free else None, self.expectation))

    def _respellings(self, free: str) -> list[str]:
        """Nicknames are not among the known words, so whatever already names a unit may stay, as may a new name."""
        text = plain(free)
        named = " ".join(text[each.start : each.end] for each in self.expectation.mentions(text))
        kept = text if self.expectation.takes_new_names else named
        return self._aids.respeller.respellings(text, frozenset(map(folded, kept.split())))

    def _is_near(self, text: str) -> bool:
        assert self.nbest.free
        ours, theirs = self._spelling.sounds(text), self._spelling.sounds(self.nbest.free.text)
        return Levenshtein.distance(ours, theirs) <= max(CLOSE_SOUNDS, FARTHEST * max(len(ours), len(theirs)))

    def _fits(self, text: str) -> bool:
        """Whether it could be said in the time."""
        return len(self._spelling.sounds(text)) <= MOST_SOUNDS_A_SECOND * (self.nbest.seconds - MARGIN_SECONDS)

    def _odds(self, text: str) -> float:
        rest, names = self.expectation.without_new_names(text)
        return self._aids.lookahead.odds.of_text_with_names(self.expectation.without_wake_word(text), rest, names)

    def _one_a_meaning(self, texts: Iterable[str], count: int) -> list[str]:
        chosen: dict[object, str] = {}
        for text in texts:
            if len(chosen) == count:
                break
            chosen.setdefault(self.expectation.read(text).commands, text)
        return list(chosen.values())

    def _add(self, texts: Iterable[str], are_expected: bool = False) -> None:
        """All are scored in one style of writing, since Whisper's two scores of an odd one lie further apart."""
        usual = self._spelling.as_whisper_writes
        new: dict[str, str] = {}
        # Spaces make no other sentence, but an apostrophe does: the search may put one anywhere.
        for text in texts:
            if (gist := "'".join(map(folded, usual(text).split("'")))) and gist not in self._seen and self._fits(text):
                self._seen.add(gist)
                new[text] = usual(text)
        scored = dict(zip(new, self._scorer.scores(list(new.values())), strict=True))
        self._best_gain = max([self._best_gain, *map(_gain, scored.values())])
        for text, scores in scored.items():
            # A long run of rare words gains much against the hiss, and must not push out what scores well by itself.
            if are_expected or max(_gain(scores) - self._best_gain, sum(scores.acoustic)) > -HOPELESS_BEHIND:
                reading = self.expectation.read(text)
                self.nbest.hypotheses.append(Hypothesis(text, reading, scores, self._odds(text), are_expected))


def _best(gains: dict[str, float], behind: float) -> list[str]:
    floor = max(max(gains.values(), default=0.0) - behind, PLAIN_FLOOR)
    return sorted((text for text in gains if gains[text] > floor), key=lambda text: -gains[text])
