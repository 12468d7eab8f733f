"""Shows how far a download has come, on standard error.

The bar is drawn by hand because downloads run on background threads, which Ctrl-C abandons: a library's bar would
leave the cursor hidden.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gamemaster.messages import Message, Notify

Report = Callable[[int], None]
_WIDTH = 25


@contextmanager
def showing(name: str, total: int, notify: Notify) -> Iterator[Report]:
    """Gives a function that takes the bytes had so far. Logs, and the game's live panel, get a line a quarter."""
    stream = sys.stderr
    bar = stream is not None and stream.isatty() and not hasattr(stream, "rich_proxied_file")
    step, shown = 1 if bar else 25, 0

    def report(done: int) -> None:
        nonlocal shown
        percent = min(100, 100 * done // total) // step * step
        if percent <= shown:
            return
        shown = percent
        if bar:
            filled = _WIDTH * percent // 100
            print(f"\r{name} [{'#' * filled:.<{_WIDTH}}] {percent}%", end="", file=stream, flush=True)
        else:
            notify(Message("models.progress", name=name, percent=percent))

    try:
        yield report
    finally:
        if bar and shown:
            print(file=stream)
