"""Whisper's encoder, at a cost that follows the length of the speech.

Whisper was trained on windows of 30 seconds. In a shorter one it mishears, breaks off or repeats itself. But the
silence that fills the window is nearly the same after any sound. So it is encoded once, thinned out to frames that each
count in attention as the several they replace, and every utterance is heard before that same silence.
"""

from dataclasses import dataclass

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from onnx import TensorProto

from gamemaster.audio.samples import RATE, Samples
from gamemaster.hearing.whisper.graph import HEAD, Floats, Graph
from gamemaster.hearing.whisper.weights import Weights

FRAME = RATE // 50
# The silence just after the speech does depend on it. These many frames are each encoded anew as one.
_FRESH_SILENCE = (1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8)
_KEPT_SILENCE_STEP = 8
# Silence after nothing at all is another thing: it tells the decoder that nobody spoke.
HISS = np.random.default_rng(0).normal(0, 0.05, RATE * 4 // 5).astype(np.float32)


@dataclass(frozen=True)
class Encoded:
    frames: Floats
    stands_for: Floats  # the logarithm of how many each one replaces


class Encoder:
    def __init__(self, weights: Weights, threads: int) -> None:
        self._positions = weights.floats("encoder/position_encodings/encodings")
        self._features = FeatureExtractor(feature_size=weights.floats("encoder/conv1/weight").shape[1])
        graph = Graph(weights)
        x, rows, positions, stands_for = (graph.input() for _ in range(4))
        for name, stride in (("encoder/conv1", 1), ("encoder/conv2", 2)):
            kernel, bias = (graph.constant(weights.floats(f"{name}/{part}")) for part in ("weight", "bias"))
            x = graph.gelu(graph.op("Conv", x, kernel, bias, pads=[1, 1], strides=[stride]))
        x = graph.op("Transpose", graph.op("Flatten", x, axis=2), perm=[1, 0])
        x = graph.op("Add", graph.op("Gather", x, graph.op("Cast", rows, to=TensorProto.INT64)), positions)
        attended: list[str] = []
        for layer in weights.layers("encoder"):
            own = f"{layer}/self_attention"
            query, *new = graph.heads(graph.norm(x, own), f"{own}/linear_0", 3)
            attended += new
            keys, values = (graph.op("Concat", part, graph.input(), axis=1) for part in new)
            x = graph.op("Add", x, graph.linear(graph.attend(query, keys, values, stands_for), f"{own}/linear_1"))
            x = graph.feed_forward(x, layer)
        self._inputs = graph.inputs
        self._session = graph.session([graph.norm(x, "encoder"), *attended], threads)

        begins = len(HISS) // FRAME + sum(_FRESH_SILENCE[:6])
        self._silence_places = np.arange(begins, len(self._positions), _KEPT_SILENCE_STEP)
        nothing = [np.zeros((self._positions.shape[1] // HEAD, 0, HEAD), np.float32)] * len(attended)
        places = np.concatenate([np.arange(begins), self._silence_places])
        counts = np.where(places < begins, 1, _KEPT_SILENCE_STEP)
        frames, *parts = self._run(HISS, places, counts, nothing)
        self.silence: Floats = frames[begins:]
        self._silence_parts = [part[:, begins:].copy() for part in parts]

    def encode(self, samples: Samples) -> Encoded:
        """`stands_for` goes on past the frames, for as many of the last of `silence` as fill the window."""
        samples = samples[: (len(self._positions) - sum(_FRESH_SILENCE)) * FRAME]
        counts = np.concatenate([np.ones(len(samples) // FRAME, int), _FRESH_SILENCE])
        ends = np.cumsum(counts)
        first = int(np.searchsorted(self._silence_places, ends[-1]))
        kept = [np.ascontiguousarray(part[:, first:]) for part in self._silence_parts]
        all_counts = np.concatenate([counts, np.full(len(self.silence) - first, _KEPT_SILENCE_STEP)])
        frames, *_ = self._run(samples, ends - 1 - counts // 2, all_counts, kept)
        return Encoded(frames, np.log(all_counts, dtype=np.float32))

    def _run(
        self, samples: Samples, places: NDArray[np.int_], counts: NDArray[np.int_], kept: list[Floats]
    ) -> list[Floats]:
        # Five frames after the sound, the filters have let go of it, and all later ones are alike.
        silent = len(samples) // FRAME + 5
        window = np.pad(samples, (0, (silent + 2) * FRAME - len(samples)))
        features = np.ascontiguousarray(self._features(window, padding=0)[None], np.float32)
        rows = np.minimum(places, silent).astype(np.float32)
        inputs = [features, rows, self._positions[places], np.log(counts, dtype=np.float32), *kept]
        return self._session.run(None, dict(zip(self._inputs, inputs, strict=True)))
