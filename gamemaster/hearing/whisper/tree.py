"""Every sentence tried on one utterance, each scored twice: as heard, and as Whisper expects it of a mere hiss."""

from dataclasses import dataclass, field
from itertools import accumulate

import numpy as np

from gamemaster.hearing.whisper.decoder import Decoder
from gamemaster.hearing.whisper.graph import Floats
from gamemaster.hearing.whisper.tokens import Tokens

# Below this, Whisper's guesses about a hiss are noise.
_LEAST_EXPECTED = -11.0


@dataclass(eq=False, slots=True)
class Node:
    """The start of a sentence, with its two log-probabilities."""

    tokens: tuple[int, ...]
    score: float
    unheard: float
    seen: list[int]  # its ancestors' places in the decoder's past, and its own once it is expanded
    following: Floats | None = None  # the same two for every next token
    children: dict[int, "Node"] = field(default_factory=dict)

    def child(self, token: int) -> "Node":
        if token not in self.children:
            self.children[token] = Node((*self.tokens, token), *self.scores_with(token), self.seen)
        return self.children[token]

    def scores_with(self, token: int) -> tuple[float, float]:
        if self.following is None:
            return np.nan, np.nan
        return self.score + float(self.following[0, token]), self.unheard + float(self.following[1, token])


class Tree:
    """Each token takes two neighbouring rows of one pass. The two rows of `attention` let each hear its own sound."""

    def __init__(self, decoder: Decoder, tokens: Tokens, memory: list[Floats], attention: Floats) -> None:
        self.tokens = tokens
        self._decoder, self._memory, self._attention = decoder, memory, attention
        self._past, self._shared = decoder.no_past, len(tokens.start)
        following = self._step(tokens.start, list(range(self._shared)), np.tri(self._shared, dtype=bool))
        self.root = Node((), 0.0, 0.0, list(range(self._shared)), following[-1])

    def _step(self, numbers: list[int], positions: list[int], sees: np.ndarray) -> Floats:
        mask = np.where(np.kron(sees, np.eye(2, dtype=bool)), np.float32(0), np.float32(-np.inf))
        attention = np.tile(self._attention, (len(numbers), 1))
        rows, self._past = self._decoder.step(
            np.repeat(numbers, 2).tolist(),
            np.repeat(positions, 2).tolist(),
            mask,
            [attention, *self._memory],
            self._past,
        )
        following = rows.reshape(len(numbers), 2, -1)
        # Where a hiss ends or pauses says nothing about words, so only the choice among sounds counts.
        expected, soundless = following[:, 1], [*self.tokens.silent, self.tokens.end]
        expected[:, soundless] = -np.inf
        expected -= np.log(np.exp(expected).sum(axis=1, keepdims=True))
        np.maximum(expected, _LEAST_EXPECTED, out=expected)
        expected[:, soundless] = 0.0
        return following

    def expand(self, nodes: list[Node]) -> None:
        """Finds what may follow each node, in one pass. An unexpanded parent must come before its child."""
        nodes = [node for node in dict.fromkeys(nodes) if node.following is None]
        if not nodes:
            return
        size = self._past[0].shape[1] // 2
        sees = np.zeros((len(nodes), size + len(nodes)), bool)
        for row, node in enumerate(nodes):
            node.seen = [*node.seen, size + row]
            sees[row, node.seen] = True
            for child in node.children.values():
                child.seen = node.seen
        numbers = [int(self.tokens.ids[node.tokens[-1]]) for node in nodes]
        positions = [self._shared + len(node.tokens) - 1 for node in nodes]
        for node, following in zip(nodes, self._step(numbers, positions, sees), strict=True):
            node.following = following
            for token, child in node.children.items():
                child.score, child.unheard = node.scores_with(token)

    def paths(self, spellings: list[tuple[int, ...]]) -> list[list[Node]]:
        """The nodes from the root through each run of tokens, all scored."""
        paths = [list(accumulate(tokens, Node.child, initial=self.root)) for tokens in spellings]
        self.expand([node for path in paths for node in path[:-1]])
        return paths
