"""What can be downloaded. The list itself is `catalogue.toml`."""

import os
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from gamemaster.messages import UserError

Kind = Literal["vosk", "whisper", "piper", "kokoro"]

# The hearing is fitted to the first. The others stand in only when it cannot be had.
WHISPER, OTHER_WHISPERS = "whisper-base", ("whisper-small", "whisper-tiny")


@dataclass(frozen=True)
class File:
    name: str
    size: int
    checksum: str  # ALGORITHM:HEX
    confirmed: bool = True  # False when size and checksum are second-hand


@dataclass(frozen=True)
class Model:
    name: str
    kind: Kind
    licence: str
    files: tuple[File, ...]
    lang: str | None = None  # None: every language
    repository: str = ""  # on Hugging Face, with the revision and the folder that hold the files
    revision: str = ""
    folder: str = ""

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def is_voice(self) -> bool:
        """A voice's files are used as they are published."""
        return self.kind not in ("vosk", "whisper")

    @property
    def endpoint(self) -> str | None:
        """The publisher's address, or the user's mirror of it. None when downloads from it are switched off."""
        if self.kind == "vosk":
            address = os.environ.get("GAMEMASTER_VOSK_ENDPOINT") or "https://alphacephei.com/vosk/models"
            return None if address == "off" else address.rstrip("/")
        if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "true", "yes", "on"):
            return None
        return (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")

    def addresses(self, file: File) -> list[str]:
        if self.kind == "vosk":
            return [f"{self.endpoint}/{file.name}"]
        # Some mirrors keep only the newest revision. The checksum tells whether its file is still the same.
        return [
            f"{self.endpoint}/{self.repository}/resolve/{at}/{self.folder}{file.name}" for at in (self.revision, "main")
        ]


@cache
def models() -> dict[str, Model]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {
        name: Model(name=name, **entry | {"files": tuple(File(*file) for file in entry["files"])})
        for name, entry in entries.items()
    }


def find(name: str) -> Model:
    for model in models().values():
        if model.name.casefold() == name.casefold():
            return model
    raise UserError("models.unknown", name=name, choices=", ".join(models()))


def needed_for(lang: str) -> list[str]:
    """What `--engine auto` plays with: the fast recogniser and the second opinion."""
    return [name for name in (f"vosk-{lang}", WHISPER) if name in models()]


def megabytes(size: int) -> int:
    return max(1, round(size / 1_000_000))
