"""Whisper's decoder as onnxruntime graphs, built from the weights of a CTranslate2 model.

CTranslate2 cannot steer its search, and reads the sound anew for each sentence that it scores. Here all the sentences
tried on one utterance form a tree, and a mask lets each token see only its ancestors, so that what they share is
computed once.
"""

import numpy as np
from numpy.typing import NDArray

from gamemaster.hearing.whisper.graph import HEAD, Floats, Transformer
from gamemaster.hearing.whisper.weights import Weights


class Decoder:
    """Predicts only the tokens in `spelling`, which rules out other scripts and saves most of the last layer."""

    def __init__(self, weights: Weights, spelling: NDArray[np.intp], threads: int) -> None:
        self._embeddings, self._scales = weights.matrix("decoder/embeddings/weight")
        self._positions = weights.floats("decoder/position_encodings/encodings")
        layers = weights.layers("decoder")
        self.no_past = [np.zeros((self._positions.shape[1] // HEAD, 0, HEAD), np.float32)] * (2 * len(layers))

        graph = Transformer(weights)
        sound = graph.input()
        memory = [part for layer in layers for part in graph.heads(sound, f"{layer}/attention/linear_1", 2)]
        self._remember = graph.session(memory, threads)

        graph = Transformer(weights)
        x, mask, stands_for = graph.input(), graph.input(), graph.input()
        memory, past = ([graph.input() for _ in self.no_past] for _ in range(2))
        present = []
        for index, layer in enumerate(layers):
            own, cross, pair = f"{layer}/self_attention", f"{layer}/attention", slice(2 * index, 2 * index + 2)
            query, *new = graph.heads(graph.norm(x, own), f"{own}/linear_0", 3)
            keys, values = (graph.op("Concat", *both, axis=1) for both in zip(past[pair], new, strict=True))
            present += [keys, values]
            x = graph.op("Add", x, graph.linear(graph.attend(query, keys, values, mask), f"{own}/linear_1"))
            (query,) = graph.heads(graph.norm(x, cross), f"{cross}/linear_0", 1)
            x = graph.op(
                "Add",
                x,
                graph.linear(graph.attend(query, memory[pair][0], memory[pair][1], stands_for), f"{cross}/linear_2"),
            )
            x = graph.feed_forward(x, layer)
        logits = graph.product(graph.norm(x, "decoder"), self._embeddings[spelling], self._scales[spelling])
        self._inputs = graph.inputs
        self._step = graph.session([graph.op("LogSoftmax", logits), *present], threads)

    def remember(self, encoded: Floats) -> list[Floats]:
        """What every layer needs of the encoder's output."""
        return self._remember.run(None, {"input0": encoded})

    def step(
        self, tokens: list[int], positions: list[int], mask: Floats, memory: list[Floats], past: list[Floats]
    ) -> tuple[Floats, list[Floats]]:
        """The log-probabilities of what follows each token, and the past with these tokens added."""
        x = self._embeddings[tokens] * self._scales[tokens, None] + self._positions[positions]
        following, *present = self._step.run(None, dict(zip(self._inputs, [x, mask, *memory, *past], strict=True)))
        return following, present
