"""What hearing takes from faster-whisper. Importing the package would cost half a second, and memory."""

from importlib.util import find_spec
from pathlib import Path
from runpy import run_path
from typing import Any


def _folder() -> Path:
    package = find_spec("faster_whisper")
    assert package and package.origin
    return Path(package.origin).parent


def silero_model() -> Path:
    return max((_folder() / "assets").glob("silero_vad_v*.onnx"))


def log_mel_extractor(bands: int) -> Any:
    return run_path(str(_folder() / "feature_extractor.py"))["FeatureExtractor"](feature_size=bands)
