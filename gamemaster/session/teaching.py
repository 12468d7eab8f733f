"""Explains each rule the first time that it matters, in a family's first game of each kind."""

from gamemaster import settings
from gamemaster.rules.catalogue import GAMES
from gamemaster.rules.events.dialogue import Tip
from gamemaster.rules.events.event import Event

# More at once would be a lecture; the others wait until they matter again.
_MOST_AT_ONCE = 2
_WHAT_NEXT = ("turn", "action_left", "shot_in_hand", "ready", "asked")


class Teacher:
    """Unless `lasting`, it leaves the settings alone, and the next game explains the rules again."""

    def __init__(self, lasting: bool = True) -> None:
        self._lasting = lasting
        self._taught = {str(tip) for tip in settings.get("taught", [])}

    def with_tips(self, events: list[Event], game: str) -> list[Event]:
        if any(event.kind == "ending" for event in events):
            self._remember(game, tuple(GAMES[game].tips.values()))
            return events
        mattered = (GAMES[game].tips.get((event.kind, event.detail)) for event in events)
        tips = [tip for tip in dict.fromkeys(mattered) if tip and f"{game}.{tip}" not in self._taught][:_MOST_AT_ONCE]
        if not tips:
            return events
        self._remember(game, tuple(tips))
        place = len(events)
        while place and events[place - 1].kind in _WHAT_NEXT:  # what to do next is the last thing heard
            place -= 1
        return [*events[:place], *(Tip(tip) for tip in tips), *events[place:]]

    def _remember(self, game: str, tips: tuple[str, ...]) -> None:
        known = {f"{game}.{tip}" for tip in tips}
        if not known <= self._taught:
            self._taught |= known
            if self._lasting:
                settings.put(taught=sorted(self._taught))
