"""The evening's three waits: for an answer, for anybody to speak, and for bedtime."""

from collections.abc import Callable

LAPSE_SECONDS = 20
REMINDER_SECONDS = 120


class Timers:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._quiet_since = clock()
        self._reminded = False
        self._bedtime: float | None = None

    def stir(self, by_players: bool = True) -> None:
        self._quiet_since = self._clock()
        self._reminded = self._reminded and not by_players

    def question_lapsed(self) -> bool:
        return self._clock() - self._quiet_since > LAPSE_SECONDS

    def take_reminder(self) -> bool:
        """True once a silence."""
        due = not self._reminded and self._clock() - self._quiet_since > REMINDER_SECONDS
        self._reminded = self._reminded or due
        return due

    def set_bedtime(self, minutes: int) -> None:
        self._bedtime = self._clock() + 60 * minutes

    def take_bedtime(self) -> bool:
        """True once."""
        due = self._bedtime is not None and self._clock() >= self._bedtime
        if due:
            self._bedtime = None
        return due
