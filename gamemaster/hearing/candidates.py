"""Gathers the sentences that an utterance may be, and has Whisper score them."""

from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.repair import Makeup, repairer_of
from gamemaster.hearing.spelling import folded, plain
from gamemaster.hearing.whisper_model import Tree, Whisper

# The share of its sounds in which a sentence may differ from the free text and still be worth scoring.
FARTHEST, FARTHEST_IF_GARBLED = 0.5, 0.8
CLEAR_SCORE, GARBLED_SCORE = -4.0, -6.0
SHORT_SOUNDS, CLOSE_SOUNDS = 9, 3
MOST_SOUNDS_A_SECOND = 24
# How many sentences each way of finding them may add.
FROM_SEARCH, FROM_PLAIN, FROM_RESPELLING, FROM_PHRASES, FROM_PHRASES_IF_SHORT, RIVALS_A_UNIT = 3, 3, 3, 2, 5, 2
# The search through plain actions, in log-probability less this share of what silence gives.
UNHEARD_SHARE = 0.7
PLAIN_WIDTH, PLAIN_BEHIND, PLAIN_FLOOR = 2, 5.0, -9.0


@dataclass(frozen=True)
class Candidate:
    text: str
    score: float  # Whisper's log-probability of the text
    unheard: float  # the same after silence
    distance: int  # how many of its sounds differ from the free text's
    makeup: Makeup
    # For each word, its log-probability and how much higher that is than after silence.
    words: tuple[tuple[float, float], ...] = ()


class Candidates:
    """`found` begins with the free text: what Whisper writes when nothing is suggested to it."""

    def __init__(
        self, model: Whisper, tree: Tree, expectation: Expectation, searched: list[tuple[str, float]], seconds: float
    ) -> None:
        self._model, self._tree, self._expectation = model, tree, expectation
        self._searched, self._seconds = searched, seconds
        self._spelling = expectation.spelling
        self._repairer = repairer_of(expectation.repertoire, self._spelling)
        self._free, self._free_score = searched[0]
        self._sounds = self._spelling.sounds(self._free)
        self._is_short = len(self._sounds) <= SHORT_SOUNDS or not self._fits(self._free)
        self._is_clear = (
            self._free_score > CLEAR_SCORE
            and not self._is_short
            and expectation.read(self._free).whole
            and not self._repairer.makeup(self._free).unknown
        )
        self.found: list[Candidate] = []

    def add_repairs(self, hint: str | None) -> None:
        """`hint` is another recogniser's text."""
        texts = [self._free]
        if self._sounds and not self._is_clear:
            texts += self._one_a_meaning((text for text, _ in self._searched[1:12]), FROM_SEARCH)
            farthest = FARTHEST_IF_GARBLED if self._free_score < GARBLED_SCORE else FARTHEST
            if self._repairer.distance_to_plain(self._free) < farthest:
                texts += self._plain_actions()
            texts += self._one_a_meaning(filter(self._commands, self._respellings()), FROM_RESPELLING)
            count = FROM_PHRASES_IF_SHORT if self._is_short else FROM_PHRASES
            texts += self._one_a_meaning(self._repairer.nearest_phrases(self._free, 5 * count), count)
            texts += filter(self._is_near, [hint] if hint and self._commands(hint) else [])
        texts += self._expectation.faces if self._is_short else []
        if len(self._sounds) > CLOSE_SOUNDS * 2 and any(map(self._is_near, self._expectation.reports)):
            texts += self._expectation.reports
        if any(map(self._commands, texts)):
            self._add(texts)
        else:
            self.found = [Candidate(self._free, self._free_score, 0.0, 0, Makeup())]

    def add_rivals(self, best: Candidate) -> None:
        """The same sentence with the units in it that sound most alike: of either side, whatever is legal."""
        interpreter, text = self._expectation.interpreter, plain(best.text)
        rivals = []
        for mention in interpreter.mentions(text):
            others = [figure.id for figure in interpreter.table.figures if (figure.id,) != mention.units]
            swapped = sorted((interpreter.swap(text, mention, unit) for unit in others), key=self._distance)
            rivals += [each for each in swapped[:RIVALS_A_UNIT] if self._distance(each) <= best.distance + CLOSE_SOUNDS]
        self._add(rivals + self._expectation.negated(text))

    def _plain_actions(self) -> list[str]:
        """Searches the plain shots and moves word by word, by how much likelier the sound makes each."""
        starts = [""]
        whole: dict[str, float] = {}
        while longer := [text for start in starts for text in self._repairer.plain_after.get(start, ())]:
            heard = self._tree.scores(longer, ended=False)
            unheard = self._model.unheard(longer, self._expectation.prompt, ended=False)
            gains = {
                text: float((a - UNHEARD_SHARE * b).sum()) for text, a, b in zip(longer, heard, unheard, strict=True)
            }
            whole |= {text: gain for text, gain in gains.items() if text.endswith(".")}
            starts = [text for text in _best(gains, PLAIN_BEHIND) if text not in whole][:PLAIN_WIDTH]
        return _best(whole, 2 * PLAIN_BEHIND)[:FROM_PLAIN]

    def _respellings(self) -> list[str]:
        """Nicknames are not among the known words, so whatever already names a unit may stay."""
        text = plain(self._free)
        named = " ".join(text[each.start : each.end] for each in self._expectation.interpreter.mentions(text))
        return self._repairer.respellings(text, frozenset(map(folded, named.split())))

    def _commands(self, text: str) -> bool:
        return bool(self._expectation.read(text).commands)

    def _distance(self, text: str) -> int:
        return Levenshtein.distance(self._spelling.sounds(text), self._sounds)

    def _is_near(self, text: str) -> bool:
        longer = max(len(self._sounds), len(self._spelling.sounds(text)))
        return self._distance(text) <= max(CLOSE_SOUNDS, FARTHEST * longer)

    def _fits(self, text: str) -> bool:
        """Whether it could be said in the time. Whisper makes up whole sentences for a grunt, or copies its prompt."""
        in_time = len(self._spelling.sounds(text)) <= MOST_SOUNDS_A_SECOND * self._seconds
        return in_time and not self._expectation.copies_prompt(text)

    def _keeps_names(self, text: str) -> bool:
        """A new toy's name is taken as it was heard, never bent into a known word."""
        names = [command.name for command in self._expectation.read(text).commands if command.intent != "rule"]
        return all(self._spelling.sounds(name)[:-1] in self._sounds for name in names if name)

    def _one_a_meaning(self, texts: Iterable[str], count: int) -> list[str]:
        chosen: dict[object, str] = {}
        for text in filter(self._is_near, texts):
            if len(chosen) == count:
                break
            chosen.setdefault(self._expectation.read(text).commands, text)
        return list(chosen.values())

    def _add(self, texts: list[str]) -> None:
        scored = dict(self._searched)
        seen = {self._spelling.as_whisper_writes(candidate.text) for candidate in self.found}
        written = {}
        for text in texts:
            usual = self._spelling.as_whisper_writes(text)
            if usual not in seen and (not seen or (self._fits(text) and self._keeps_names(text))):
                written[text] = text if text in scored else usual
                seen.add(usual)
        forms = list(written.values())
        unheard = self._model.unheard(forms, self._expectation.prompt)
        for text, heard, expected in zip(written, self._tree.scores(forms), unheard, strict=True):
            self.found.append(
                Candidate(
                    text if self._fits(text) else "",
                    scored.get(text, float(heard.sum())),
                    float(expected.sum()),
                    self._distance(text),
                    self._repairer.makeup(text),
                    tuple(zip(heard.tolist(), (heard - expected).tolist(), strict=True)),
                )
            )


def _best(gains: dict[str, float], behind: float) -> list[str]:
    floor = max(max(gains.values(), default=0.0) - behind, PLAIN_FLOOR)
    return sorted((text for text in gains if gains[text] > floor), key=lambda text: -gains[text])
