"""Whisper's decoder as onnxruntime graphs, built from the weights of a CTranslate2 model.

CTranslate2 cannot steer its search, and reads the sound anew for each sentence that it scores. Here all the sentences
tried on one utterance form a tree, and a mask lets each token see only its ancestors, so that what they share is
computed once.
"""

from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper

from gamemaster.hearing.whisper_weights import Weights

HEAD = 64  # the width of an attention head, in every size of Whisper
CONTRIBUTED = "com.microsoft"
Floats = NDArray[np.float32]


class _Graph:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.nodes: list[Any] = []
        self.inputs: list[str] = []
        self.constants: dict[str, NDArray[Any]] = {}

    def input(self) -> str:
        self.inputs.append(f"input{len(self.inputs)}")
        return self.inputs[-1]

    def constant(self, value: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        self.constants[name] = np.ascontiguousarray(value)
        return name

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def norm(self, x: str, name: str) -> str:
        gamma, beta = (self.constant(self.weights.floats(f"{name}/layer_norm/{part}")) for part in ("gamma", "beta"))
        return self.op("LayerNormalization", x, gamma, beta)

    def product(self, x: str, whole: NDArray[np.int8], scale: Floats) -> str:
        # Unsigned, because signed products overflow on processors without VNNI.
        unsigned, zero = whole.view(np.uint8) ^ np.uint8(128), np.full(len(whole), 128, np.uint8)
        return self.op("DynamicQuantizeMatMul", x, *map(self.constant, (unsigned.T, scale, zero)), domain=CONTRIBUTED)

    def linear(self, x: str, name: str) -> str:
        product = self.product(x, *self.weights.matrix(f"{name}/weight"))
        return self.op("Add", product, self.constant(self.weights.floats(f"{name}/bias")))

    def heads(self, x: str, name: str, parts: int) -> list[str]:
        """Projects tokens x width to `parts` arrays of heads x tokens x HEAD."""
        split = self.op("Reshape", self.linear(x, name), self.constant(np.array([0, -1, HEAD], np.int64)))
        names = [f"part{len(self.nodes)}_{part}" for part in range(parts)]
        turned = self.op("Transpose", split, perm=[1, 0, 2])
        self.nodes.append(helper.make_node("Split", [turned], names, axis=0))
        return names

    def attend(self, query: str, keys: str, values: str, mask: str | None = None) -> str:
        scores = self.op("FusedMatMul", query, keys, transB=1, alpha=HEAD**-0.5, domain=CONTRIBUTED)
        shares = self.op("Softmax", self.op("Add", scores, mask) if mask else scores)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        return self.op("Flatten", mixed)

    def session(self, outputs: list[str], threads: int) -> onnxruntime.InferenceSession:
        # Large constants are handed over beside the graph: inside it, each would be copied three times.
        large = {name: value for name, value in self.constants.items() if value.nbytes > 1000}
        tensors = []
        for name, value in self.constants.items():
            tensor = TensorProto(name=name, dims=value.shape, data_type=helper.np_dtype_to_tensor_dtype(value.dtype))
            if name in large:
                tensor.data_location = TensorProto.EXTERNAL
                tensor.external_data.add(key="location", value="memory")
            else:
                tensor.raw_data = value.tobytes()
            tensors.append(tensor)
        ends = [
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names]
            for names in (self.inputs, outputs)
        ]
        model = helper.make_model(
            helper.make_graph(self.nodes, "whisper", ends[0], ends[1], tensors),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(CONTRIBUTED, 1)],
            ir_version=8,
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        options.enable_cpu_mem_arena = False
        options.enable_mem_pattern = False
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(value) for value in large.values()]
        options.add_external_initializers(list(large), values)
        return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])


class Decoder:
    """Predicts only the tokens in `spelling`, which rules out other scripts and saves most of the last layer."""

    def __init__(self, weights: Weights, spelling: NDArray[np.intp], threads: int) -> None:
        self._embeddings, self._scales = weights.matrix("decoder/embeddings/weight")
        self._positions = weights.floats("decoder/position_encodings/encodings")
        layers = [name for index in range(64) if f"{(name := f'decoder/layer_{index}')}/ffn/linear_0/weight" in weights]
        self.no_past = [np.zeros((self._positions.shape[1] // HEAD, 0, HEAD), np.float32)] * (2 * len(layers))

        graph = _Graph(weights)
        sound = graph.input()
        memory = [part for layer in layers for part in graph.heads(sound, f"{layer}/attention/linear_1", 2)]
        self._remember = graph.session(memory, threads)

        graph = _Graph(weights)
        x, mask = graph.input(), graph.input()
        memory, past = ([graph.input() for _ in self.no_past] for _ in range(2))
        present = []
        for index, layer in enumerate(layers):
            own, cross, pair = f"{layer}/self_attention", f"{layer}/attention", slice(2 * index, 2 * index + 2)
            query, *new = graph.heads(graph.norm(x, own), f"{own}/linear_0", 3)
            keys, values = (graph.op("Concat", *both, axis=1) for both in zip(past[pair], new, strict=True))
            present += [keys, values]
            x = graph.op("Add", x, graph.linear(graph.attend(query, keys, values, mask), f"{own}/linear_1"))
            (query,) = graph.heads(graph.norm(x, cross), f"{cross}/linear_0", 1)
            x = graph.op("Add", x, graph.linear(graph.attend(query, *memory[pair]), f"{cross}/linear_2"))
            wide = graph.linear(graph.norm(x, f"{layer}/ffn"), f"{layer}/ffn/linear_0")
            x = graph.op("Add", x, graph.linear(graph.op("Gelu", wide, domain=CONTRIBUTED), f"{layer}/ffn/linear_1"))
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
