"""The folder that `--model` names."""

import hashlib
from pathlib import Path
from typing import Literal

from gamemaster.messages import Message, Notify
from gamemaster.models import conversion, layout, shelf

OWN_PREFIX = "own-whisper-"


def identify(path: Path, notify: Notify = lambda message: None) -> tuple[Literal["vosk", "whisper"], Path]:
    """The engine, and a folder that it can load. The user's own folder is never written to."""
    kind, folder = layout.locate(Path(path).expanduser())
    if kind == "vosk":
        return "vosk", folder
    return "whisper", folder if kind == "ctranslate2" else _converted(folder, notify)


def _converted(source: Path, notify: Notify) -> Path:
    weights = (source / "model.safetensors").stat()
    identity = ascii((str(source.resolve()), weights.st_size, weights.st_mtime_ns))
    name = OWN_PREFIX + hashlib.sha256(identity.encode()).hexdigest()[:12]
    if found := shelf.installed(name):
        return found
    with shelf.writing(name, notify) as draft:
        if found := shelf.installed(name):
            return found
        notify(Message("models.converting", name=source))
        conversion.convert(source, draft)
        return shelf.land(name, draft)
