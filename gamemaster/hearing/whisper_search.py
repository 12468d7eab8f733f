"""Two searches through one utterance at once: for any text, and for a text of known words."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gamemaster.hearing.guide import Guide
from gamemaster.hearing.whisper_model import Node, Tree
from gamemaster.hearing.whisper_tokens import Tokens

WIDTH = 3
# How far, in log-probability, a path may fall behind the best of known words, and behind the free text.
BEHIND_KNOWN = 5.0
BEHIND_FREE = 12.0
_LOOP, _RESTART = 5, 4


@dataclass(frozen=True)
class _Path:
    node: Node
    sounds: bytes = b""
    begun: bytes = b""  # the sounds of its last word
    cost: float = 0.0

    @property
    def merit(self) -> float:
        return self.node.score - self.cost


def _repeated_from(node: Node, tokens: Tokens) -> int:
    """With a short window Whisper tends to say a sentence again instead of ending. Returns where, or else 0."""
    said = node.tokens
    last = said[-_LOOP:]
    looping = any(said[at : at + _LOOP] == last for at in range(len(said) - _LOOP))
    restarted = len(said) > _LOOP and said[-_RESTART:] == said[:_RESTART] and len(tokens.decode(said[:_RESTART])) > 2
    return len(said) - _RESTART if restarted else len(said) - _LOOP if looping else 0


class _Beam:
    def __init__(self, tree: Tree, guide: Guide) -> None:
        self._tokens, self._guide = tree.tokens, guide
        self.paths = [_Path(tree.root)]
        self.endings: list[Node] = []
        self._best_ending = -np.inf

    def advance(self, floor: float) -> None:
        longer = sorted((new for path in self.paths for new in self._longer(path, floor)), key=lambda path: -path.merit)
        floor = max(self._best_ending, longer[0].merit if longer else -np.inf) - BEHIND_KNOWN
        # Of the ways to write the same sounds, only the likeliest is kept.
        kept: dict[tuple[bytes, bytes], _Path] = {}
        nodes: set[Node] = set()
        for path in longer:
            if (
                path.merit >= floor
                and (path.node in nodes or len(nodes) < WIDTH)
                and not _repeated_from(path.node, self._tokens)
            ):
                nodes.add(kept.setdefault((path.sounds, path.begun), path).node)
        self.paths = list(kept.values())

    def _longer(self, path: _Path, floor: float) -> Iterator[_Path]:
        tokens, guide = self._tokens, self._guide
        after_letter = bool(path.node.tokens and tokens.sounds[path.node.tokens[-1]])
        yield from self._likeliest(path, guide.moves(path.begun), floor)
        if after_letter or not path.node.tokens:
            yield from self._likeliest(path, tokens.silent, floor)
        if path.begun in guide.words:
            moves = guide.moves(b"")
            for spaced in (True, False):
                cost = path.cost + guide.word_cost + guide.joining_cost * (after_letter and not spaced)
                ended = _Path(path.node, path.sounds, b"", cost)
                yield from self._likeliest(ended, moves[tokens.spaced[moves] == spaced], floor)
            self.endings.append(path.node.child(tokens.end))
            self._best_ending = max(self._best_ending, self.endings[-1].score - path.cost)

    def _likeliest(self, path: _Path, moves: NDArray[np.intp], floor: float) -> Iterator[_Path]:
        assert path.node.following is not None
        scores = path.node.following[moves]
        for place in np.argsort(-scores)[:WIDTH]:
            if path.node.score + scores[place] < floor:
                return
            token = int(moves[place])
            sound = self._tokens.sounds[token]
            yield _Path(path.node.child(token), path.sounds + sound, path.begun + sound, path.cost)


def search(tree: Tree, guide: Guide, most_tokens: int) -> list[tuple[str, float]]:
    """Texts with their log-probabilities: the free one first, then those of known words, the likeliest first."""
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
            token = int(free.following.argmax())
            again = _repeated_from(free, tokens)
            going = token != tokens.end and not again
            if again or token == tokens.end or (free.tokens and tokens.pieces[free.tokens[-1]] in (b".", b"!", b"?")):
                endings.append(trail[again or -1].child(tokens.end))
            trail += [free.child(token)] * going
        beam.advance(max(node.score for node in [trail[-1]] * going + endings) - BEHIND_FREE)
    best = max(endings or trail[-1:], key=lambda node: node.score)
    known = sorted(
        (node for node in beam.endings if node.score > best.score - BEHIND_FREE), key=lambda node: -node.score
    )
    return [(tokens.decode(node.tokens), node.score) for node in [best, *known]]
