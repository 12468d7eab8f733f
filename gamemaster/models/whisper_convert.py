"""Turns OpenAI's Whisper, as published in safetensors, into an int8 CTranslate2 folder without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

SOURCE_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")


def quantised(weight: NDArray[Any]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers and, for each row, what the row was multiplied by."""
    weight = weight.astype(np.float32)
    largest = np.maximum(weight.max(axis=1), -weight.min(axis=1))
    scale = (127 / np.where(largest == 0, 127, largest)).astype(np.float32)
    weight *= scale[:, None]
    return np.rint(weight, out=weight).astype(np.int8), scale


class _Weights:
    """Fills a CTranslate2 specification one matrix at a time, so that the floats are never all in memory."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def get(self, name: str) -> NDArray[np.float32]:
        from safetensors import safe_open

        with safe_open(self.path, framework="numpy") as file:
            return file.get_tensor(f"model.{name}").astype(np.float32, copy=False)

    def norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self.get(f"{name}.weight"), self.get(f"{name}.bias")

    def linear(self, spec: Any, *names: str) -> None:
        weights = [self.get(f"{name}.weight") for name in names]
        spec.weight, spec.weight_scale = quantised(np.concatenate(weights))
        spec.bias = np.concatenate(
            [
                np.zeros(len(weight), np.float32) if name.endswith("k_proj") else self.get(f"{name}.bias")
                for name, weight in zip(names, weights, strict=True)
            ]
        )

    def stack(self, spec: Any, name: str) -> None:
        spec.position_encodings.encodings = self.get(f"{name}.embed_positions.weight")
        self.norm(spec.layer_norm, f"{name}.layer_norm")
        for index, layer in enumerate(spec.layer):
            at = f"{name}.layers.{index}"
            self.norm(layer.self_attention.layer_norm, f"{at}.self_attn_layer_norm")
            self.linear(layer.self_attention.linear[0], *(f"{at}.self_attn.{part}_proj" for part in "qkv"))
            self.linear(layer.self_attention.linear[1], f"{at}.self_attn.out_proj")
            self.norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")
            self.linear(layer.ffn.linear_0, f"{at}.fc1")
            self.linear(layer.ffn.linear_1, f"{at}.fc2")
            if name == "decoder":
                self.norm(layer.attention.layer_norm, f"{at}.encoder_attn_layer_norm")
                self.linear(layer.attention.linear[0], f"{at}.encoder_attn.q_proj")
                self.linear(layer.attention.linear[1], *(f"{at}.encoder_attn.{part}_proj" for part in "kv"))
                self.linear(layer.attention.linear[2], f"{at}.encoder_attn.out_proj")


def _tokens(tokenizer: dict[str, Any], count: int) -> list[str]:
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)
    return tokens + [f"<|{step * 0.02:.2f}|>" for step in range(count - len(tokens))]


def convert(source_folder: Path, target_folder: Path) -> None:
    """Reads SOURCE_FILES, and writes model.bin, config.json, vocabulary.json and tokenizer.json."""
    from ctranslate2.specs import WhisperSpec

    source, target = Path(source_folder), Path(target_folder)
    config, generation, tokenizer = (json.loads((source / name).read_text("utf-8")) for name in SOURCE_FILES[:3])
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    weights = _Weights(source / "model.safetensors")
    embeddings = quantised(weights.get("decoder.embed_tokens.weight"))
    for shared in (spec.decoder.embeddings, spec.decoder.projection):
        shared.weight, shared.weight_scale = embeddings
    for name in ("conv1", "conv2"):
        convolution = getattr(spec.encoder, name)
        convolution.weight, convolution.bias = (weights.get(f"encoder.{name}.{part}") for part in ("weight", "bias"))
    weights.stack(spec.encoder, "encoder")
    weights.stack(spec.decoder, "decoder")

    spec.register_vocabulary(_tokens(tokenizer, config["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation.get("alignment_heads", [])
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize()
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
