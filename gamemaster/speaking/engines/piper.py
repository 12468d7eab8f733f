"""Piper's neural voices."""

import json
from pathlib import Path

import numpy as np
from piper import PiperConfig, PiperVoice, SynthesisConfig

from gamemaster.speaking.engines.neural import as_wav, open_session
from gamemaster.speaking.worker import Speak


def load(folder: str) -> Speak:
    model = next(Path(folder).rglob("*.onnx"))
    config = PiperConfig.from_dict(json.loads(model.with_suffix(".onnx.json").read_text("utf-8")))
    voice = PiperVoice(session=open_session(model), config=config)

    def speak(text: str, pace: float) -> bytes:
        chunks = voice.synthesize(text, SynthesisConfig(length_scale=config.length_scale / pace))
        return as_wav(np.concatenate([chunk.audio_float_array for chunk in chunks]), config.sample_rate)

    return speak
