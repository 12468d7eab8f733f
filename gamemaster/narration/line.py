"""One thing that the narrator says."""

from dataclasses import dataclass
from typing import Literal

from gamemaster.rules.events.event import Event

Effect = Literal["dice", "shot", "ricochet", "shield", "fanfare"]


@dataclass(frozen=True)
class Line:
    text: str  # one short sentence, plain text
    effect: Effect | None = None  # sounds with the start of the line
    events: tuple[Event, ...] = ()  # what it tells, so that a screen can show it at the same moment
