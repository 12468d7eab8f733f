"""Makes the GNU C library give back the memory that is no longer used."""

import ctypes
import sys
from contextlib import suppress

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Before any thread starts. Each would get a heap of its own, whose end is never released."""
    _ask("mallopt", _M_ARENA_MAX, 1)


def release_freed_memory() -> None:
    """It keeps what was freed: after loading a model, as much again as the model."""
    _ask("malloc_trim", 0)


def _ask(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):  # another C library
            getattr(ctypes.CDLL(None), function)(*arguments)
