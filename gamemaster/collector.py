"""Keeps Python's garbage collector out of what is loaded to stay."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading_for_good() -> Iterator[None]:
    """The collector would go through the many small objects again and again, also in the middle of an answer."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def sparing_what_is_loaded() -> Iterator[None]:
    """For what other threads loaded, or a full collection would go through it in the middle of an answer."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
