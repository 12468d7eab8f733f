"""The open search: greedy decoding of any text, and beside it a beam search for texts of known words.

The second takes Whisper's own liking for each word off its score, and puts the game's bigrams in its place.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from gamemaster.hearing.lm.counts import EDGE
from gamemaster.hearing.whisper.graph import Floats
from gamemaster.hearing.whisper.lookahead import Lookahead
from gamemaster.hearing.whisper.scoring import LEAST_PRIOR
from gamemaster.hearing.whisper.tokens import Prefix, Tokens
from gamemaster.hearing.whisper.tree import Tree

WIDTH = 5
PRIOR_SHARE, ODDS_SHARE = 0.8, 0.8
# How far, in log-probability, a path may fall behind the best of known words, and behind the free text.
BEHIND_KNOWN = 7.0
BEHIND_FREE = 16.0
LEAST_TOKEN_SCORE = -13.0
_LOOP, _RESTART = 5, 4


@dataclass(frozen=True)
class Searched:
    free: str  # what Whisper writes unaided
    free_score: float
    known: list[str]  # texts of known words, the likeliest first


@dataclass(frozen=True)
class _Path:
    tokens: Prefix = ()
    score: float = 0.0
    words: tuple[str, ...] = (EDGE,)
    begun: bytes = b""  # the sounds of a further word
    odds: float = 0.0  # of its words
    ahead: float = 0.0  # of all words that begin so

    @property
    def merit(self) -> float:
        return self.score + ODDS_SHARE * (self.odds + self.ahead)


def _repeated_from(said: Prefix, tokens: Tokens) -> int:
    """Whisper may say a sentence again instead of ending. Returns where, or else 0."""
    last = said[-_LOOP:]
    looping = any(said[at : at + _LOOP] == last for at in range(len(said) - _LOOP))
    restarted = len(said) > _LOOP and said[-_RESTART:] == said[:_RESTART] and len(tokens.decode(said[:_RESTART])) > 2
    return len(said) - _RESTART if restarted else len(said) - _LOOP if looping else 0


class _Beam:
    def __init__(self, tree: Tree, lookahead: Lookahead, shortest: int) -> None:
        self._shortest = shortest
        self._tree, self._tokens, self._lookahead = tree, tree.tokens, lookahead
        self.paths = [_Path()]
        self.endings: list[_Path] = []

    def advance(self, floor: float) -> None:
        gains = cache(self._gains)
        longer = [new for path in self.paths for new in self._longer(path, gains(path.tokens))]
        longer.sort(key=lambda path: -path.merit)
        # Whisper sometimes breaks off after one word, which must not end the search.
        ended = [path for path in self.endings if len(path.tokens) >= self._shortest]
        floor = max([floor, *(path.merit - BEHIND_KNOWN for path in longer[:1] + ended)])
        # Of the ways to write the same words, only the likeliest is kept.
        kept: dict[object, _Path] = {}
        prefixes: set[Prefix] = set()
        for path in longer:
            has_room = path.tokens in prefixes or len(prefixes) < WIDTH
            if path.merit >= floor and has_room and not _repeated_from(path.tokens, self._tokens):
                prefixes.add(kept.setdefault((path.words, path.begun.strip()), path).tokens)
        self.paths = list(kept.values())

    def _gains(self, prefix: Prefix) -> Floats:
        """Each next token's score without Whisper's own liking for it."""
        heard, prior = self._tree.following(prefix)
        soundless = self._tokens.soundless
        prior = np.maximum(prior - np.log(max(1 - np.exp(prior[soundless]).sum(), 1e-4)), LEAST_PRIOR)
        prior[soundless] = 0
        gains = heard - PRIOR_SHARE * prior
        gains[heard < LEAST_TOKEN_SCORE] = -np.inf
        return gains

    def _longer(self, path: _Path, gains: Floats) -> Iterator[_Path]:
        tokens, lookahead = self._tokens, self._lookahead
        after_mark = bool(path.tokens) and not tokens.sounds[path.tokens[-1]]
        if not after_mark:
            moves, odds = lookahead.moves(path.words[-1], path.begun)
            yield from self._likeliest(path, gains, moves, odds, spaced_only=not path.begun)
        if word := lookahead.words.get(path.begun):
            whole = lookahead.odds.of(path.words[-1], word)
            if not after_mark:
                yield from self._likeliest(path, gains, tokens.marks, np.full(len(tokens.marks), whole, np.float32))
            ended = _Path(path.tokens, path.score, (*path.words, word), b"", path.odds + whole)
            yield from self._likeliest(ended, gains, *lookahead.moves(word, b""), spaced_only=after_mark)
            score = path.score + float(self._tree.following(path.tokens)[0, tokens.ends(path.tokens)].max())
            self.endings.append(replace(ended, score=score, ahead=lookahead.odds.of(word, EDGE)))

    def _likeliest(
        self, path: _Path, gains: Floats, moves: NDArray[np.intp], odds: Floats, spaced_only: bool = False
    ) -> Iterator[_Path]:
        tokens, said = self._tokens, path.tokens
        in_style = (tokens.spaced[moves] | (not spaced_only)) & (tokens.capitals[moves] <= (not said))
        merits = gains[moves] + ODDS_SHARE * odds
        possible = np.flatnonzero(np.isfinite(merits) & in_style)
        ranked = ((int(moves[place]), float(odds[place])) for place in possible[np.argsort(-merits[possible])])
        usual = (move for move in ranked if not (said and tokens.would_merge(said[-1], move[0])))
        for token, ahead in islice(usual, WIDTH):
            score, begun = path.score + float(gains[token]), path.begun + tokens.sounds[token]
            yield _Path((*said, token), score, path.words, begun, path.odds, ahead)


def search(tree: Tree, lookahead: Lookahead, lengths: range) -> Searched:
    """The tree decodes against the speech and a hiss. `lengths` are the likely numbers of tokens for the time."""
    tokens, beam = tree.tokens, _Beam(tree, lookahead, lengths.start)
    free: Prefix = ()
    scores, going = [0.0], True
    endings: dict[Prefix, float] = {}
    for _ in range(lengths.stop):
        if not (going or beam.paths):
            break
        tree.expand([free] * going + [path.tokens for path in beam.paths])
        if going:
            token, again = int(tree.following(free)[0].argmax()), _repeated_from(free, tokens)
            going = token != tokens.end and not again
            if not going or (free and free[-1] in tokens.stops):
                said = free[: again or None]
                endings[said] = scores[len(said)] + float(tree.following(said)[0, tokens.ends(said)].max())
            if going:
                scores.append(scores[-1] + float(tree.following(free)[0, token]))
                free = (*free, token)
        beam.advance(max([scores[-1]] * going + [*endings.values()]) - BEHIND_FREE)
    best, score = max(endings.items(), key=lambda ending: ending[1], default=(free, scores[-1]))
    known = (tokens.decode(path.tokens) for path in sorted(beam.endings, key=lambda path: -path.merit))
    return Searched(tokens.decode(best), score, list(dict.fromkeys(map(lookahead.spelling.spelt_out, known))))
