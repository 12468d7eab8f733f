"""Keeps a compiled grammar or lexicon in the user's cache, since building them is most of a game's start."""

import hashlib
import os
import pickle
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from gamemaster import folders
from gamemaster.collector import loading_for_good

T = TypeVar("T")
_PACKAGE = Path(__file__).parents[2]
_STALE_SECONDS = 7 * 24 * 3600


@cache
def _version(lang: str) -> str:
    """A digest of all that they are built from, so that an edit or an upgrade is never met by an old file."""
    sources = [
        *folders.GRAMMARS.glob("common.lark"),
        *(folders.GRAMMARS / lang).rglob("*.lark"),
        *(Path(__file__).with_name(name) for name in ("grammar.py", "lexicon.py")),
        *(_PACKAGE / "morphology").glob("*.py"),
        *(_PACKAGE / "morphology" / lang).glob("*.py"),
    ]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sorted(sources))).hexdigest()[:16]


def kept(name: str, lang: str, build: Callable[[], T]) -> T:
    """A file that cannot be read or written costs only the time to build it."""
    path = folders.cache() / "grammars" / f"{name}-{lang}-{_version(lang)}.pickle"
    with loading_for_good():
        with suppress(Exception):  # a damaged pickle raises almost anything
            return pickle.loads(path.read_bytes())
        built = build()
    with suppress(OSError):
        _store(path, pickle.dumps(built))
    return built


def _store(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    for old in path.parent.iterdir():
        if time.time() - old.stat().st_mtime > _STALE_SECONDS:
            old.unlink()
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_bytes(data)
    draft.replace(path)
