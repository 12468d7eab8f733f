"""Three searches through one utterance at once: for any text, for known words, and for the game's phrases."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from gamemaster.hearing.guide import EDGE, Guide
from gamemaster.hearing.spelling import plain
from gamemaster.hearing.whisper_model import Node, Tree

Origin = Literal["free", "words", "phrases"]

WIDTH: dict[Origin, int] = {"words": 4, "phrases": 5}
# How far, in log-probability, a path may fall behind the best of its own search, and behind the free text.
BEHIND_OWN = 7.0
BEHIND_FREE = 14.0
_LOOP = 5


@dataclass(frozen=True)
class Candidate:
    text: str
    score: float  # Whisper's log-probability of the text and its end, whichever search found it
    origin: Origin


@dataclass(frozen=True)
class _Path:
    node: Node
    words: tuple[str, ...] = (EDGE,)
    begun: bytes = b""
    cost: float = 0.0

    @property
    def merit(self) -> float:
        return self.node.score - self.cost

    @property
    def sounds(self) -> tuple[str, bytes]:
        return "".join(self.words), self.begun


def _loops(node: Node) -> bool:
    """With a short window Whisper tends to say a sentence again instead of ending."""
    tokens = node.tokens
    return any(tokens[at : at + _LOOP] == tokens[-_LOOP:] for at in range(len(tokens) - _LOOP))


class _Beam:
    def __init__(self, tree: Tree, guide: Guide, origin: Origin) -> None:
        self._tokens, self._guide, self._origin = tree.tokens, guide, origin
        self.paths = [_Path(tree.root)] if guide.after else []
        self.found: dict[str, Candidate] = {}
        self._best_found = -np.inf

    def advance(self, floor: float) -> None:
        longer = sorted((new for path in self.paths for new in self._longer(path, floor)), key=lambda path: -path.merit)
        floor = max(self._best_found, longer[0].merit if longer else -np.inf) - BEHIND_OWN
        # Of the ways to write the same sounds, only the likeliest is kept.
        kept: dict[tuple[str, bytes], _Path] = {}
        for path in longer:
            if path.merit < floor or len(kept) == WIDTH[self._origin]:
                break
            if not _loops(path.node):
                kept.setdefault(path.sounds, path)
        self.paths = list(kept.values())

    def _longer(self, path: _Path, floor: float) -> Iterator[_Path]:
        tokens, guide = self._tokens, self._guide
        lexicon = guide.after[path.words[-1]]
        yield from self._likeliest(path, lexicon.moves(path.begun), floor)
        if not path.node.tokens or tokens.sounds[path.node.tokens[-1]]:
            yield from self._likeliest(path, tokens.silent, floor)
        if word := lexicon.words.get(path.begun):
            ended = _Path(path.node, (*path.words, word), b"", path.cost + guide.word_cost)
            moves = guide.after[word].moves(b"")
            if guide.joining_cost is not None and tokens.sounds[path.node.tokens[-1]]:
                yield from self._likeliest(ended, moves[tokens.spaced[moves]], floor)
                ended, moves = replace(ended, cost=ended.cost + guide.joining_cost), moves[~tokens.spaced[moves]]
            yield from self._likeliest(ended, moves, floor)
            if word in guide.last:
                listed = guide.joining_cost is None
                self._finish(" ".join(ended.words[1:]) if listed else plain(tokens.decode(path.node.tokens)), path)

    def _likeliest(self, path: _Path, moves: np.ndarray, floor: float) -> Iterator[_Path]:
        assert path.node.following is not None
        scores = path.node.following[moves]
        for place in np.argsort(-scores)[: WIDTH[self._origin]]:
            if path.node.score + scores[place] < floor:
                return
            token = int(moves[place])
            yield _Path(path.node.child(token), path.words, path.begun + self._tokens.sounds[token], path.cost)

    def _finish(self, text: str, path: _Path) -> None:
        score = path.node.child(self._tokens.end).score
        if text not in self.found or score > self.found[text].score:
            self.found[text] = Candidate(text, score, self._origin)
        self._best_found = max(self._best_found, score - path.cost)


def search(tree: Tree, guides: dict[Origin, Guide], most_tokens: int) -> list[Candidate]:
    """The free text comes first."""
    tokens = tree.tokens
    beams = [_Beam(tree, guide, origin) for origin, guide in guides.items()]
    free, going = tree.root, True
    endings: list[Node] = []
    for _ in range(most_tokens):
        nodes = [free] * going + [path.node for beam in beams for path in beam.paths]
        if not nodes:
            break
        tree.expand(nodes)
        if going:
            assert free.following is not None
            token = int(free.following.argmax())
            going = token != tokens.end and not _loops(free)
            if token == tokens.end or (free.tokens and tokens.pieces[free.tokens[-1]] in (b".", b"!", b"?")):
                endings.append(free.child(tokens.end))
            free = free.child(token)
        for beam in beams:
            beam.advance(max(node.score for node in [free, *endings]) - BEHIND_FREE)
    best = max(endings or [free], key=lambda node: node.score)
    guided = [candidate for beam in beams for candidate in beam.found.values()]
    return [Candidate(tokens.decode(best.tokens), best.score, "free"), *sorted(guided, key=lambda found: -found.score)]
