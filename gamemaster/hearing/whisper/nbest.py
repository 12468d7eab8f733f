"""The n-best list: gathers the sentences that an utterance may be, and has Whisper score them."""

from collections.abc import Iterable
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.hypothesis import CLEAR_SCORE, Hypothesis
from gamemaster.hearing.lm.bigrams import bigrams_of
from gamemaster.hearing.lm.phrase_index import phrase_index_of
from gamemaster.hearing.lm.respelling import Respeller
from gamemaster.hearing.lm.splice import spliced
from gamemaster.hearing.spelling import folded, plain
from gamemaster.hearing.whisper.search import UNHEARD_SHARE, Searched
from gamemaster.hearing.whisper.tree import Node, Tree

# The share of its sounds in which a sentence may differ from the free text and still be worth scoring.
FARTHEST, FARTHEST_IF_GARBLED = 0.55, 0.85
GARBLED_SCORE = -5.0
SHORT_SOUNDS, CLOSE_SOUNDS = 9, 3
MOST_SOUNDS_A_SECOND = 24
NEW_NAME_ODDS = -15.0  # below those of a usual toy, so that a stray sound after its name is not kept
# How many sentences each way of finding them may add.
FROM_SEARCH, FROM_PLAIN, FROM_RESPELLING, FROM_PHRASES, FROM_PHRASES_IF_SHORT, RIVALS_A_UNIT = 3, 2, 4, 1, 4, 2
# The search through plain actions, in the same measure as the search through known words.
PLAIN_WIDTH, PLAIN_BEHIND, PLAIN_FLOOR = 2, 5.0, -9.0


class NBest:
    """`found` begins with the free text, which is what Whisper writes unaided, and stands for any talk."""

    def __init__(self, tree: Tree, expectation: Expectation, searched: Searched, seconds: float) -> None:
        self._tree, self._expectation, self._searched, self._seconds = tree, expectation, searched, seconds
        self._spelling = expectation.spelling
        self._phrases = phrase_index_of(expectation.repertoire, self._spelling)
        self._odds = bigrams_of(expectation.repertoire, self._spelling)
        self._free, end = tree.tokens.decode(searched.free.tokens), searched.free
        self._sounds = self._spelling.sounds(self._free)
        self._is_short = len(self._sounds) <= SHORT_SOUNDS or not self._fits(self._free)
        self._is_clear = (
            end.score > CLEAR_SCORE
            and not self._is_short
            and expectation.read(self._free).whole
            and folded(self._spelling.spelt_out(self._free)) in map(folded, searched.known[:1])
        )
        text = self._free if self._fits(self._free) else ""
        self.found = [Hypothesis(text, end.score, end.unheard, self._odds.of_text(text))]

    def add_repairs(self, respeller: Respeller, hint: str | None) -> None:
        """`hint` is another recogniser's text."""
        texts: list[str] = []
        if self._is_clear:
            texts += self._searched.known[:1]
        elif self._sounds:
            texts += self._one_a_meaning(self._searched.known[:12], FROM_SEARCH)
            farthest = FARTHEST_IF_GARBLED if self._searched.free.score < GARBLED_SCORE else FARTHEST
            if self._phrases.distance_to_plain(self._free) < farthest:
                texts += self._plain_actions()
            texts += self._one_a_meaning(filter(self._is_near, self._respellings(respeller)), FROM_RESPELLING)
            count = FROM_PHRASES_IF_SHORT if self._is_short else FROM_PHRASES
            phrases = self._phrases.nearest_phrases(self._free, 5 * count)
            texts += self._one_a_meaning(filter(self._is_near, phrases), count)
            texts += filter(self._is_near, [hint] if hint and self._commands(hint) else [])
        texts += self._expectation.faces if self._is_short else []
        if len(self._sounds) > CLOSE_SOUNDS * 2 and any(map(self._is_near, self._expectation.reports)):
            texts += self._expectation.reports
        texts.append(self._free)
        if any(map(self._commands, texts)):
            self._add(texts)

    def add_rivals(self, best: Hypothesis) -> None:
        """The same sentence with the units in it that sound most alike: of either side, whatever is legal."""
        interpreter, text = self._expectation.interpreter, self._spelling.spelt_out(best.text)
        rivals = []
        for mention in interpreter.mentions(text):
            others = [figure.id for figure in interpreter.table.figures if (figure.id,) != mention.units]
            swapped = sorted((interpreter.swap(text, mention, unit) for unit in others), key=self._distance)
            rivals += [each for each in swapped[:RIVALS_A_UNIT] if self._distance(each) <= best.distance + CLOSE_SOUNDS]
        talk = spliced(text, self._free, self._expectation) if best.distance else ""
        self._add(rivals + self._expectation.with_a_word_mistaken(text), "" if self._commands(talk) else talk)

    def _plain_actions(self) -> list[str]:
        """Searches the plain shots and moves a whole word at a time, so that a lost first sound loses no name."""
        starts = [""]
        whole: dict[str, float] = {}
        while longer := [text for start in starts for text in self._phrases.plain_after.get(start, ())]:
            ends = [path[-1] for path in self._tree.paths([tuple(self._tree.tokens.encode(text)) for text in longer])]
            gains = {text: end.score - UNHEARD_SHARE * end.unheard for text, end in zip(longer, ends, strict=True)}
            whole |= {text: gain for text, gain in gains.items() if text.endswith(".")}
            starts = [text for text in _best(gains, PLAIN_BEHIND) if text not in whole][:PLAIN_WIDTH]
        return _best(whole, 2 * PLAIN_BEHIND)[:FROM_PLAIN]

    def _respellings(self, respeller: Respeller) -> list[str]:
        """Nicknames are not among the known words, so whatever already names a unit may stay."""
        text = plain(self._free)
        named = " ".join(text[each.start : each.end] for each in self._expectation.interpreter.mentions(text))
        return respeller.respellings(text, frozenset(map(folded, named.split())))

    def _commands(self, text: str) -> bool:
        return bool(self._expectation.read(text).commands)

    def _distance(self, text: str) -> int:
        return Levenshtein.distance(self._spelling.sounds(text), self._sounds)

    def _is_near(self, text: str) -> bool:
        longer = max(len(self._sounds), len(self._spelling.sounds(text)))
        return self._distance(text) <= max(CLOSE_SOUNDS, FARTHEST * longer)

    def _fits(self, text: str) -> bool:
        """Whether it could be said in the time. Whisper makes up whole sentences for a grunt."""
        return len(self._spelling.sounds(text)) <= MOST_SOUNDS_A_SECOND * self._seconds

    def _keeps_names(self, text: str) -> bool:
        """A new toy's name is taken as it was heard, never bent into a known word."""
        return all(stem in self._sounds for stem in self._name_stems(text))

    def _name_stems(self, text: str) -> list[str]:
        names = [command.name for command in self._expectation.read(text).commands if command.intent != "rule"]
        return [self._spelling.sounds(word)[:-1] for name in names if name for word in name.split()]

    def _odds_of(self, text: str) -> float:
        """While toys are being named, one unknown name is as likely as another."""
        stems = tuple(self._name_stems(text)) if self._expectation.takes_new_names else ()
        words = self._expectation.without_wake_word(text).split()
        rest = [word for word in words if not self._spelling.sounds(word).startswith(stems)]
        as_known, without_names = (self._odds.of_text(" ".join(each)) for each in (words, rest))
        return max(as_known, without_names + NEW_NAME_ODDS * (len(words) - len(rest)))

    def _one_a_meaning(self, texts: Iterable[str], count: int) -> list[str]:
        chosen: dict[object, str] = {}
        for text in texts:
            if len(chosen) == count:
                break
            chosen.setdefault(self._expectation.read(text).commands, text)
        return list(chosen.values())

    def _add(self, texts: list[str], splice: str = "") -> None:
        """All are scored in one style of writing, since Whisper's two scores of an odd one lie further apart."""
        tokens, usual = self._tree.tokens, self._spelling.as_whisper_writes
        seen = {self._gist(candidate.text) for candidate in self.found[1:]}
        new = [splice] if splice else []
        for text in texts:
            if folded(text) and self._gist(text) not in seen and self._fits(text) and self._keeps_names(text):
                seen.add(self._gist(text))
                new.append(text)
        paths = self._tree.paths([(*tokens.encode(usual(text)), tokens.end) for text in new])
        for place, (text, path) in enumerate(zip(new, paths, strict=True)):
            measures = (
                path[-1].score,
                path[-1].unheard,
                self._odds_of(text),
                self._distance(text),
                self._least_gain(path),
            )
            self.found.append(Hypothesis(text, *measures, is_spliced=bool(splice) and place == 0))

    def _gist(self, text: str) -> object:
        return folded(self._spelling.spelt_out(text)), self._expectation.read(text).commands

    def _least_gain(self, path: list[Node]) -> float:
        starts = [node for node, after in pairwise(path) if self._tree.tokens.spaced[after.tokens[-1]]]
        gains = [node.score - node.unheard for node in (*starts, path[-1])]
        return min((end - start for start, end in pairwise(gains)), default=0.0)


def _best(gains: dict[str, float], behind: float) -> list[str]:
    floor = max(max(gains.values(), default=0.0) - behind, PLAIN_FLOOR)
    return sorted((text for text in gains if gains[text] > floor), key=lambda text: -gains[text])
