"""Explains each rule the first time that it matters, in a family's first game of each kind."""

from typing import get_args

from gamemaster import settings
from gamemaster.rules.events import Event, Tip
from gamemaster.rules.table import GameName

# More at once would be a lecture; the others wait until they matter again.
_MOST_AT_ONCE = 2
_TIPS: dict[GameName, dict[tuple[str, str | None], Tip]] = {
    "skirmish": {
        ("action_left", None): "actions",
        ("rolled", "shot"): "shot",
        ("rolled", "save"): "save",
        ("headshot", None): "headshot",
        ("blocked", None): "blocked",
        ("shot", "counter"): "counter",
        ("reroll", "robot"): "robot",
        ("reroll", "armoured"): "armoured",
        ("shot", "second"): "gunner",
        ("shot_in_hand", None): "gunner",
        ("refused", "waiting"): "waiting",
        ("ready", None): "waiting",
    },
    "fury": {
        ("step", "movement"): "movement",
        ("step", "shooting"): "shooting",
        ("shot", None): "shooting",
        ("step", "tank_movement"): "tank_movement",
        ("step", "tank_shooting"): "tank_shooting",
        ("shot", "virtual"): "tank_shooting",
        ("step", "melee"): "melee",
        ("strike", None): "melee",
        ("rolled", "wound"): "wound",
        ("ram", None): "ram",
    },
}
_WHAT_NEXT = ("turn", "action_left", "shot_in_hand", "ready", "asked")


class Teacher:
    """Unless `lasting`, it leaves the settings alone, and the next game explains the rules again."""

    def __init__(self, lasting: bool = True) -> None:
        self._lasting = lasting
        self._taught = {str(tip) for tip in settings.get("taught", [])}

    def with_tips(self, events: list[Event], game: GameName) -> list[Event]:
        if any(event.kind == "ending" for event in events):
            self._remember(game, get_args(Tip))
            return events
        mattered = (_TIPS[game].get((event.kind, event.detail)) for event in events)
        tips = [tip for tip in dict.fromkeys(mattered) if tip and f"{game}.{tip}" not in self._taught][:_MOST_AT_ONCE]
        if not tips:
            return events
        self._remember(game, tuple(tips))
        place = len(events)
        while place and events[place - 1].kind in _WHAT_NEXT:  # what to do next is the last thing heard
            place -= 1
        return [*events[:place], *(Event("tip", detail=tip) for tip in tips), *events[place:]]

    def _remember(self, game: GameName, tips: tuple[str, ...]) -> None:
        known = {f"{game}.{tip}" for tip in tips if tip in _TIPS[game].values()}
        if not known <= self._taught:
            self._taught |= known
            if self._lasting:
                settings.put(taught=sorted(self._taught))
