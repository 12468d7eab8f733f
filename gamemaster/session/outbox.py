"""Keeps what the host has to show and say until it has let go of the game."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Outbox:
    """A full pipe or a slow screen then holds up no thread that only wants the game."""

    def __init__(self) -> None:
        self._game_lock = threading.RLock()
        self._depth = self._posts = 0
        self._delivering = threading.RLock()
        self._waiting: deque[Callable[[], None]] = deque()

    @contextmanager
    def holding_the_game(self) -> Iterator[None]:
        """What was posted meanwhile is delivered in order, once the outermost hold has ended."""
        posted = False
        try:
            with self._game_lock:
                before = self._posts
                self._depth += 1
                try:
                    yield
                finally:
                    self._depth -= 1
                    posted = not self._depth and self._posts > before
        finally:
            if posted:
                self.deliver()

    def post(self, delivery: Callable[[], None]) -> None:
        """Call it while holding the game."""
        self._posts += 1
        self._waiting.append(delivery)

    def deliver(self) -> None:
        with self._delivering:
            while self._waiting:
                self._waiting.popleft()()
