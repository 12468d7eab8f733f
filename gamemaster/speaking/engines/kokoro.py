"""Kokoro, given Korean as phonemes. It never learned the language, so it speaks with an accent."""

import json
from pathlib import Path

import numpy as np

from gamemaster.speaking.engines.neural import as_wav, open_session
from gamemaster.speaking.korean_phonemes import ipa
from gamemaster.speaking.worker import Speak

_RATE = 24_000


def load(folder: str) -> Speak:
    session = open_session(next(Path(folder).rglob("*.onnx")))
    vocabulary = json.loads(next(Path(folder).rglob("tokenizer.json")).read_text("utf-8"))["model"]["vocab"]
    # One style vector for each length of sentence.
    styles = np.fromfile(next(Path(folder).rglob("*.bin")), "<f4").reshape(-1, 1, 256)

    def speak(text: str, pace: float) -> bytes:
        tokens = [vocabulary[sound] for sound in ipa(text) if sound in vocabulary][: len(styles) - 1]
        inputs = {
            "input_ids": np.array([[0, *tokens, 0]], np.int64),
            "style": styles[len(tokens)],
            "speed": np.array([pace], np.float32),
        }
        return as_wav(session.run(None, inputs)[0].ravel(), _RATE)

    return speak
