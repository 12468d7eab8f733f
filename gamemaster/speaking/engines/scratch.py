"""A file for the synthesisers that cannot write to a pipe."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# Where there is a folder in memory, a full disk does not silence the narrator.
_IN_MEMORY = "/dev/shm"


@contextmanager
def scratch_wav() -> Iterator[Path]:
    parent = _IN_MEMORY if os.access(_IN_MEMORY, os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="gamemaster-", dir=parent, ignore_cleanup_errors=True) as folder:
        yield Path(folder) / "speech.wav"
