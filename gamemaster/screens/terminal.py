"""The parent's view in a terminal: the narration scrolls by, above a panel of the position."""

from __future__ import annotations

import queue
import sys
import threading
import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Self, TextIO

from gamemaster.messages import area
from gamemaster.session.ports import Activity, Observer, Report

if TYPE_CHECKING:
    from gamemaster.screens.panel import Panel

METER_STEPS = 10
_METER_SECONDS = 0.25
_YIELD_SECONDS = 0.05  # the answer gets the interpreter first, and its news is drawn in one go


def printable(text: str, encoding: str | None) -> str:
    """Without the control characters that would steer a terminal, or letters that its encoding lacks."""
    text = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text)
    return text.encode(encoding or "utf-8", "replace").decode(encoding or "utf-8")


class TerminalView(Observer):
    """Prints from a thread of its own: a terminal can block, as Windows' does while text is selected."""

    def __init__(self, lang: str, live: bool, file: TextIO | None = None) -> None:
        self._lang = lang
        self._live = live
        self._file = file or sys.stdout
        self._panel: Panel | None = None
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._printer = threading.Thread(target=self._work, name="terminal", daemon=True)
        self._activity: Activity | None = None
        self._steps = 0
        self._metered = 0.0

    def __enter__(self) -> Self:
        if self._live:
            from gamemaster.screens.panel import Panel

            self._panel = Panel(self._lang, self._file, self._printable, METER_STEPS)
        self._printer.start()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self._jobs.put(None)
        self._printer.join(2 if failure else None)

    def report(self, report: Report) -> None:
        self._jobs.put(lambda: self._show_report(report))

    def heard(self, text: str, understood: bool) -> None:
        self._jobs.put(lambda: self._show_heard(text, understood))

    def notice(self, text: str) -> None:
        self._jobs.put(lambda: self._warn(text))

    def activity(self, activity: Activity) -> None:
        if (panel := self._panel) and activity != self._activity:
            self._activity = activity
            self._jobs.put(lambda: panel.show_activity(activity))

    def level(self, loudness: float) -> None:
        steps = round(min(1.0, max(0.0, loudness)) * METER_STEPS)
        if (panel := self._panel) and steps != self._steps and time.monotonic() - self._metered > _METER_SECONDS:
            self._steps, self._metered = steps, time.monotonic()
            self._jobs.put(lambda: panel.show_level(steps))

    def _work(self) -> None:
        try:
            while self._do_waiting_jobs():
                pass
        finally:
            if self._panel:
                with suppress(OSError):
                    self._panel.close()

    def _do_waiting_jobs(self) -> bool:
        """False once the view is closed."""
        jobs = [self._jobs.get()]
        if self._panel:
            time.sleep(_YIELD_SECONDS)
        while not self._jobs.empty():
            jobs.append(self._jobs.get())
        with suppress(OSError):  # a closed pipe or window must not end the game
            for job in filter(None, jobs):
                job()
            if self._panel:
                self._panel.redraw()
        return None not in jobs

    def _show_report(self, report: Report) -> None:
        if report.lines:
            self._print([line.text for line in report.lines], "bold")
        if self._panel:
            self._panel.show_position(report.snapshot)

    def _show_heard(self, text: str, understood: bool) -> None:
        if self._panel:
            self._panel.show_heard(text, understood)
        elif understood:  # table talk stays out of what may be a log file
            self._print([area(self._lang, "terminal")["heard"].format(text=text)], "")

    def _warn(self, text: str) -> None:
        if self._panel:
            self._panel.print([text], "yellow")
        else:
            print(printable(text, sys.stderr.encoding), file=sys.stderr, flush=True)

    def _print(self, lines: list[str], style: str) -> None:
        if self._panel:
            self._panel.print(lines, style)
        else:
            print("\n".join(map(self._printable, lines)), file=self._file, flush=True)

    def _printable(self, text: str) -> str:
        return printable(text, getattr(self._file, "encoding", None))
