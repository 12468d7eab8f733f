"""Keeps the process's memory low."""

import ctypes
import sys
from contextlib import suppress


def release_freed_memory() -> None:
    """The GNU C library keeps what was freed: after loading a model, as much again as the model."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            ctypes.CDLL(None).malloc_trim(0)
