"""One Whisper model: CTranslate2 encodes an utterance once, and any number of sentences are tried against it."""

import os
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor

from gamemaster.hearing.heard import RATE, Samples
from gamemaster.hearing.memory import release_freed_memory
from gamemaster.hearing.whisper_decoder import Decoder, Floats
from gamemaster.hearing.whisper_tokens import Tokens
from gamemaster.hearing.whisper_weights import Weights

# Whisper was trained on 30 seconds. A shorter window is as much faster, but needs silence after the speech.
SHORTEST_WINDOW = 4.0
SILENCE_AFTER = 1.0
MOST_REMEMBERED = 5000
THREADS = min(4, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


@dataclass(eq=False, slots=True)
class Node:
    """The start of a sentence, with its log-probability."""

    tokens: tuple[int, ...]
    score: float
    seen: list[int]  # its ancestors' places in the decoder's past, and its own once it is expanded
    following: Floats | None = None
    children: dict[int, "Node"] = field(default_factory=dict)

    def child(self, token: int) -> "Node":
        if token not in self.children:
            score = np.nan if self.following is None else self.score + float(self.following[token])
            self.children[token] = Node((*self.tokens, token), score, self.seen)
        return self.children[token]


class Tree:
    """Every sentence tried on one utterance."""

    def __init__(self, decoder: Decoder, tokens: Tokens, memory: list[Floats], opening: list[int]) -> None:
        self.tokens = tokens
        self._decoder, self._memory = decoder, memory
        self._shared = len(opening)
        mask = np.triu(np.full((self._shared, self._shared), -np.inf, np.float32), 1)
        following, self._past = decoder.step(opening, list(range(self._shared)), mask, memory, decoder.no_past)
        self.root = Node((), 0.0, [], following[-1])

    def expand(self, nodes: list[Node]) -> None:
        """Finds what may follow each node, in one pass. An unexpanded parent must come before its child."""
        nodes = [node for node in dict.fromkeys(nodes) if node.following is None]
        if not nodes:
            return
        size = self._past[0].shape[1]
        mask = np.full((len(nodes), size + len(nodes)), -np.inf, np.float32)
        mask[:, : self._shared] = 0
        for row, node in enumerate(nodes):
            node.seen = [*node.seen, size + row]
            mask[row, node.seen] = 0
            for child in node.children.values():
                child.seen = node.seen
        numbers = [int(self.tokens.ids[node.tokens[-1]]) for node in nodes]
        positions = [self._shared + len(node.tokens) - 1 for node in nodes]
        following, self._past = self._decoder.step(numbers, positions, mask, self._memory, self._past)
        for node, row_following in zip(nodes, following, strict=True):
            node.following = row_following
            for token, child in node.children.items():
                child.score = node.score + float(row_following[token])

    def scores(self, texts: list[str], ended: bool = True) -> list[Floats]:
        """The log-probability of each word of each text, taken as all that was said or only as its start."""
        spelt = [self.tokens.encode(text) + [self.tokens.end] * ended for text in texts]
        paths = [list(accumulate(tokens, Node.child, initial=self.root)) for tokens in spelt]
        self.expand([node for path in paths for node in path[:-1]])
        breaks = [[node for node, after in pairwise(path) if self.tokens.spaced[after.tokens[-1]]] for path in paths]
        totals = [
            [0.0, *(node.score for node in ends[1:]), path[-1].score] for ends, path in zip(breaks, paths, strict=True)
        ]
        return [np.diff(each).astype(np.float32) for each in totals]


class Whisper:
    def __init__(self, folder: Path, lang: str, script: str) -> None:
        self.tokens = Tokens(folder / "tokenizer.json", lang, script)
        weights = Weights(folder / "model.bin")
        release_freed_memory()
        self._decoder = Decoder(weights, self.tokens.ids, THREADS)
        release_freed_memory()
        # Given as files in memory, the model also loads from a path that is not ASCII.
        files = {path.name: path.read_bytes() for path in [folder / "config.json", *folder.glob("vocabulary.*")]}
        self._encoder = ctranslate2.models.Whisper(
            "whisper",
            files={"model.bin": weights.encoder_only(), **files},
            compute_type="int8",
            intra_threads=THREADS,
        )
        release_freed_memory()
        self._features = FeatureExtractor(feature_size=self._encoder.n_mels)
        self._silence = self._memory(np.zeros(0, np.float32))
        self._unheard: dict[tuple[str, str, bool], Floats] = {}

    def _memory(self, samples: Samples) -> list[Floats]:
        seconds = min(30.0, max(SHORTEST_WINDOW, len(samples) / RATE + SILENCE_AFTER))
        window = np.zeros(int(seconds * 50) * (RATE // 50), np.float32)
        window[: len(samples)] = samples[: len(window)]
        features = np.ascontiguousarray(self._features(window, padding=0)[None], np.float32)
        return self._decoder.remember(np.array(self._encoder.encode(ctranslate2.StorageView.from_array(features)))[0])

    def listen(self, samples: Samples, prompt: str) -> Tree:
        """`prompt` is taken for what was said just before, and so makes its words and style likelier."""
        return self._tree(self._memory(samples), prompt)

    def unheard(self, texts: list[str], prompt: str, ended: bool = True) -> list[Floats]:
        """The same scores after silence: how much Whisper expects each word, whatever it hears."""
        if len(self._unheard) > MOST_REMEMBERED:
            self._unheard.clear()
        if new := [text for text in dict.fromkeys(texts) if (prompt, text, ended) not in self._unheard]:
            scores = self._tree(self._silence, prompt).scores(new, ended)
            self._unheard.update(((prompt, text, ended), score) for text, score in zip(new, scores, strict=True))
        return [self._unheard[prompt, text, ended] for text in texts]

    def _tree(self, memory: list[Floats], prompt: str) -> Tree:
        before = self.tokens.ids[self.tokens.encode(prompt)].tolist()
        opening = [self.tokens.special("startofprev"), *before] if prompt else []
        return Tree(self._decoder, self.tokens, memory, opening + self.tokens.start)
