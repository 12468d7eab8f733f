"""Keeps what the game has lately told the screen, for each page to read at its own pace."""

import threading
from collections import deque
from typing import Literal, NamedTuple

from gamemaster.narration.line import Line
from gamemaster.session.ports import Activity, Observer, Report

KEPT = 200


class Note(NamedTuple):
    kind: Literal["heard", "ignored", "notice", "activity"]
    text: str


Entry = Report | Line | Note


class Feed(Observer):
    """The game only appends here. It wakes no thread and knows of no page, so no page can hold it up."""

    def __init__(self) -> None:
        self._entries: deque[Entry] = deque(maxlen=KEPT)
        self._lock = threading.Lock()
        self.count = 0
        self.doing: Activity | None = None
        self.loudness = 0.0

    def report(self, report: Report) -> None:
        self._add(report)

    def line_started(self, line: Line) -> None:
        self._add(line)

    def heard(self, text: str, understood: bool) -> None:
        self._add(Note("heard" if understood else "ignored", text))

    def notice(self, text: str) -> None:
        self._add(Note("notice", text))

    def activity(self, activity: Activity) -> None:
        if activity != self.doing:
            self.doing = activity
            self._add(Note("activity", activity))

    def level(self, loudness: float) -> None:
        self.loudness = loudness

    def since(self, count: int) -> tuple[list[Entry], int]:
        """What is still kept of the entries after the first `count`, and the count so far."""
        with self._lock:
            fresh = self.count - count
            return list(self._entries)[-fresh:] if fresh else [], self.count

    def _add(self, entry: Entry) -> None:
        with self._lock:
            self._entries.append(entry)
            self.count += 1
