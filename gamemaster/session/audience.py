"""All the observers of a game, as one."""

import sys

from gamemaster.messages import Message
from gamemaster.narration.line import Line
from gamemaster.session.ports import Activity, Observer, Report


class Audience(Observer):
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.observers: list[Observer] = []
        self.current: Activity | None = None

    def notify(self, message: Message) -> None:
        self.notice(message.text(self.lang))

    def report(self, report: Report) -> None:
        for observer in self.observers:
            observer.report(report)

    def line_started(self, line: Line) -> None:
        for observer in self.observers:
            observer.line_started(line)

    def heard(self, text: str, understood: bool) -> None:
        for observer in self.observers:
            observer.heard(text, understood)

    def activity(self, activity: Activity) -> None:
        if activity != self.current:
            self.current = activity
            for observer in self.observers:
                observer.activity(activity)

    def level(self, loudness: float) -> None:
        for observer in self.observers:
            observer.level(loudness)

    def notice(self, text: str) -> None:
        if not self.observers:
            sys.stderr.write(text + "\n")  # one write, so that threads do not share a line
        for observer in self.observers:
            observer.notice(text)
