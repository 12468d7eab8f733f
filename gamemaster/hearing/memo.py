"""Keeps what is slow to work out about a model in the user's cache. It is worked out again if it is lost."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from gamemaster.folders import cache


def kept(name: str, work_out: Callable[[], list[NDArray[Any]]]) -> list[NDArray[Any]]:
    """The name must change with the model, and with the way of working it out."""
    path = cache() / "hearing" / f"{name}.npz"
    with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(path) as arrays:
        return list(arrays.values())
    found = work_out()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}.npz")
        np.savez(draft, *found)
        draft.replace(path)
    return found
