"""Shows how far a download has come, on standard error."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gamemaster.messages import Message, Notify

Report = Callable[[int], None]


@contextmanager
def showing(name: str, total: int, notify: Notify) -> Iterator[Report]:
    """Gives a function that takes the bytes had so far."""
    # A bar drawn from a background thread would fight with the game's own panel.
    if not (sys.stderr and sys.stderr.isatty() and threading.current_thread() is threading.main_thread()):
        yield _by_quarters(name, total, notify)
        return

    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.DownloadColumn(), progress.TimeRemainingColumn())
    with progress.Progress(name, *columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task(name, total=total)
        yield lambda done: bar.update(task, completed=done)


def _by_quarters(name: str, total: int, notify: Notify) -> Report:
    told = 0

    def report(done: int) -> None:
        nonlocal told
        quarters = min(4, 4 * done // total)
        if quarters > told:
            told = quarters
            notify(Message("models.progress", name=name, percent=25 * quarters))

    return report
