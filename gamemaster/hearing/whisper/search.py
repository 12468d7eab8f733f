"""Two searches through one utterance at once: for any text, and for a text of known words.

The second takes Whisper's own liking for each word off its score, and puts the game's in its place.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from gamemaster.hearing.lm.counts import EDGE
from gamemaster.hearing.whisper.graph import Floats
from gamemaster.hearing.whisper.lookahead import Lookahead
from gamemaster.hearing.whisper.tokens import Tokens
from gamemaster.hearing.whisper.tree import Node, Tree

WIDTH = 4
UNHEARD_SHARE, ODDS_SHARE = 0.8, 0.8
# How far, in log-probability, a path may fall behind the best of known words, and behind the free text.
BEHIND_KNOWN = 7.0
BEHIND_FREE = 16.0
LEAST_TOKEN_SCORE = -13.0
_LOOP, _RESTART = 5, 4


@dataclass(frozen=True)
class Searched:
    free: Node  # the end of what Whisper writes unaided
    known: list[str]  # texts of known words, the likeliest first


@dataclass(frozen=True)
class _Path:
    node: Node
    words: tuple[str, ...] = (EDGE,)
    begun: bytes = b""  # the sounds of a further word
    odds: float = 0.0  # of its words
    ahead: float = 0.0  # of all words that begin so

    @property
    def merit(self) -> float:
        return self.node.score - UNHEARD_SHARE * self.node.unheard + ODDS_SHARE * (self.odds + self.ahead)


def _repeated_from(node: Node, tokens: Tokens) -> int:
    """Whisper may say a sentence again instead of ending. Returns where, or else 0."""
    said = node.tokens
    last = said[-_LOOP:]
    looping = any(said[at : at + _LOOP] == last for at in range(len(said) - _LOOP))
    restarted = len(said) > _LOOP and said[-_RESTART:] == said[:_RESTART] and len(tokens.decode(said[:_RESTART])) > 2
    return len(said) - _RESTART if restarted else len(said) - _LOOP if looping else 0


class _Beam:
    def __init__(self, tree: Tree, guide: Lookahead) -> None:
        self._tokens, self._guide = tree.tokens, guide
        self.paths = [_Path(tree.root)]
        self.endings: list[_Path] = []

    def advance(self, floor: float) -> None:
        longer = sorted((new for path in self.paths for new in self._longer(path)), key=lambda path: -path.merit)
        floor = max([floor, *(path.merit - BEHIND_KNOWN for path in longer[:1] + self.endings)])
        # Of the ways to write the same words, only the likeliest is kept.
        kept: dict[object, _Path] = {}
        nodes: set[Node] = set()
        for path in longer:
            if (
                path.merit >= floor
                and (path.node in nodes or len(nodes) < WIDTH)
                and not _repeated_from(path.node, self._tokens)
            ):
                nodes.add(kept.setdefault((path.words, path.begun.strip()), path).node)
        self.paths = list(kept.values())

    def _longer(self, path: _Path) -> Iterator[_Path]:
        tokens, guide = self._tokens, self._guide
        after_stop = bool(path.node.tokens) and not tokens.sounds[path.node.tokens[-1]]
        if not after_stop:
            moves, odds = guide.moves(path.words[-1], path.begun)
            yield from self._likeliest(path, moves, odds, spaced_only=not path.begun)
        if word := guide.words.get(path.begun):
            whole = guide.odds.of(path.words[-1], word)
            if not after_stop:
                yield from self._likeliest(path, tokens.stops, np.full(len(tokens.stops), whole, np.float32))
            ended = _Path(path.node, (*path.words, word), b"", path.odds + whole)
            yield from self._likeliest(ended, *guide.moves(word, b""), spaced_only=after_stop)
            self.endings.append(replace(ended, node=path.node.child(tokens.end), ahead=guide.odds.of(word, EDGE)))

    def _likeliest(
        self, path: _Path, moves: NDArray[np.intp], odds: Floats, spaced_only: bool = False
    ) -> Iterator[_Path]:
        tokens, node = self._tokens, path.node
        assert node.following is not None
        heard, unheard = node.following[:, moves]
        in_style = (tokens.spaced[moves] | (not spaced_only)) & (tokens.capitals[moves] <= (not node.tokens))
        possible = np.flatnonzero((heard > LEAST_TOKEN_SCORE) & in_style)
        merits = (heard - UNHEARD_SHARE * unheard + ODDS_SHARE * odds)[possible]
        ranked = ((int(moves[place]), float(odds[place])) for place in possible[np.argsort(-merits)])
        usual = (move for move in ranked if not (node.tokens and tokens.would_merge(node.tokens[-1], move[0])))
        for token, ahead in islice(usual, WIDTH):
            yield _Path(node.child(token), path.words, path.begun + tokens.sounds[token], path.odds, ahead)


def search(tree: Tree, guide: Lookahead, most_tokens: int) -> Searched:
    tokens = tree.tokens
    beam = _Beam(tree, guide)
    trail, going = [tree.root], True
    endings: list[Node] = []
    for _ in range(most_tokens):
        if not (going or beam.paths):
            break
        free = trail[-1]
        tree.expand([free] * going + [path.node for path in beam.paths])
        if going:
            assert free.following is not None
            token = int(free.following[0].argmax())
            again = _repeated_from(free, tokens)
            going = token != tokens.end and not again
            if again or token == tokens.end or (free.tokens and tokens.pieces[free.tokens[-1]] in (b".", b"!", b"?")):
                endings.append(trail[again or -1].child(tokens.end))
            trail += [free.child(token)] * going
        beam.advance(max(node.score for node in [trail[-1]] * going + endings) - BEHIND_FREE)
    best = max(endings or trail[-1:], key=lambda node: node.score)
    known = (tokens.decode(path.node.tokens) for path in sorted(beam.endings, key=lambda path: -path.merit))
    return Searched(best, list(dict.fromkeys(map(guide.spelling.spelt_out, known))))
