"""The list of files that is written into a model's folder as it lands, and by which it is checked later."""

import hashlib
import json
import os
from pathlib import Path

from gamemaster.models.catalogue import File

NAME = "gamemaster-manifest.json"
VERSION = 1


def checksum(path: Path, algorithm: str = "sha256") -> str:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, lambda: hashlib.new(algorithm, usedforsecurity=False))
    return f"{algorithm}:{digest.hexdigest()}"


def has_size(path: Path, file: File) -> bool:
    try:
        return path.stat().st_size == file.size
    except OSError:
        return False


def matches(path: Path, file: File) -> bool:
    try:
        return has_size(path, file) and checksum(path, file.checksum.partition(":")[0]) == file.checksum
    except (OSError, ValueError):
        return False


def write(folder: Path) -> None:
    """Also flushes every file, so that a power cut cannot leave a listed file hollow."""
    (folder / NAME).unlink(missing_ok=True)
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    files = [[path.relative_to(folder).as_posix(), path.stat().st_size, checksum(path)] for path in paths]
    (folder / NAME).write_text(json.dumps({"version": VERSION, "files": files}, indent=1), "utf-8")
    for path in [*paths, folder / NAME]:
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def read(folder: Path) -> list[File] | None:
    try:
        stored = json.loads((folder / NAME).read_text("utf-8"))
        if stored["version"] != VERSION:
            return None
        return [File(str(name), int(size), str(digest)) for name, size, digest in stored["files"]] or None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def whole(folder: Path) -> bool:
    """The quick check of every start: all the files are there, at their sizes."""
    files = read(folder)
    return files is not None and all(has_size(folder / file.name, file) for file in files)


def damaged(folder: Path) -> list[str]:
    """The slow check: the files whose bytes have changed."""
    files = read(folder)
    return [NAME] if files is None else [file.name for file in files if not matches(folder / file.name, file)]
