"""Recognises a model's folder by the files in it."""

from itertools import islice
from pathlib import Path
from typing import Literal

from gamemaster.messages import UserError

Layout = Literal["vosk", "ctranslate2", "safetensors"]

# The first file marks the layout; the others must then be there too. `a|b` is either.
_FILES: list[tuple[Layout, tuple[str, ...]]] = [
    ("vosk", ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLr.fst|graph/HCLG.fst",
              "graph/Gr.fst|graph/HCLG.fst")),
    ("vosk", ("final.mdl", "mfcc.conf", "HCLr.fst|HCLG.fst", "Gr.fst|HCLG.fst")),
    ("ctranslate2", ("model.bin", "config.json", "tokenizer.json", "vocabulary.json|vocabulary.txt")),
    ("safetensors", ("model.safetensors", "config.json", "generation_config.json", "tokenizer.json")),
]  # fmt: skip
_MOST_SUBFOLDERS = 1000


def locate(path: Path) -> tuple[Layout, Path]:
    """The model in this folder or, as unzipping often leaves it, in one just below."""
    try:
        if not path.is_dir():
            raise UserError("models.not_a_folder" if path.exists() else "models.no_folder", path=path)
        found = _marked(path) or [
            each for below in sorted(islice(path.iterdir(), _MOST_SUBFOLDERS)) for each in _marked(below)
        ]
        if not found:
            raise UserError("models.no_model", path=path)
        if len(found) > 1:
            raise UserError("models.several", path=path, choices=", ".join(folder.name for _, folder, _ in found))
        layout, folder, files = found[0]
        for choices in files:
            if not any(_filled(folder / name) for name in choices.split("|")):
                raise UserError("models.incomplete", path=folder, file=choices.split("|")[0])
    except OSError as error:
        raise UserError("files.unreadable", path=path, reason=error.strerror or error) from None
    return layout, folder


def _marked(folder: Path) -> list[tuple[Layout, Path, tuple[str, ...]]]:
    try:
        return [(layout, folder, files) for layout, files in _FILES if (folder / files[0]).is_file()][:1]
    except PermissionError:
        return []


def _filled(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0
