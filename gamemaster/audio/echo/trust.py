"""Decides whether people may talk over the narrator on this laptop, in this room, now."""

from collections.abc import Callable

from gamemaster.audio.echo.match import blocks_in

_FIRST_PROOF = blocks_in(2.0)
_LONGEST_PROOF = blocks_in(16)
_GIVE_UP = blocks_in(30)
_STRIKES = 3
_ANSWER_WITHIN = blocks_in(8)
_REST = blocks_in(20)


class Trust:
    """Starts without trust. It is earned by a stretch of narration of which the canceller leaves no voice."""

    def __init__(self, on_give_up: Callable[[], None]) -> None:
        self._on_give_up = on_give_up
        self._proof = _FIRST_PROOF
        self._owed = _FIRST_PROOF
        self._untrusted = 0
        self._strikes = 0
        self._since_stop = _ANSWER_WITHIN
        self._undisturbed = 0

    def __bool__(self) -> bool:
        return self._owed == 0

    def note(self, narration: bool, voice_left: bool) -> None:
        """Once for every block."""
        self._since_stop += 1
        if not narration:
            return
        if blocks_in(0.2) < self._since_stop < _ANSWER_WITHIN:
            self._strikes, self._since_stop = 0, _ANSWER_WITHIN  # the game answered, so it was a command
        if self:
            self._untrusted = 0
            self._undisturbed += 1
            if self._undisturbed % _REST == 0:
                self._strikes, self._proof = 0, _FIRST_PROOF
            return
        self._owed = max(self._owed, self._proof) if voice_left else self._owed - 1
        self._untrusted += 1
        if self._untrusted == _GIVE_UP:
            self._on_give_up()

    def leaked(self) -> None:
        """The echo has changed, or has got through the canceller. When that recurs, more proof is asked."""
        if self:
            self._owed = self._proof
            self._proof = min(2 * self._proof, _LONGEST_PROOF)

    def disturbed(self, stopped: bool) -> None:
        """The narrator was held or stopped. When that keeps leading to nothing, it is a television or a dog."""
        self._undisturbed = 0
        self._since_stop = 0 if stopped else _ANSWER_WITHIN
        self._strikes += 1 if stopped else 2  # a sound that does not last is seldom meant for the game
        if self._strikes > _STRIKES:
            self._strikes, self._owed = _STRIKES - 1, _REST
