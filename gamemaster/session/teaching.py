"""Explains each rule before it first matters, in a family's first game of each kind."""

from collections.abc import Iterator

from gamemaster import settings
from gamemaster.rules.catalogue import GAMES
from gamemaster.rules.definition import Definition
from gamemaster.rules.events.dialogue import Tip
from gamemaster.rules.events.event import Event

_ATTACKS = ("shot", "strike", "ram", "throw")
_AIMING = ("rolled", "reroll", "hit", "headshot")
_WHAT_NEXT = ("turn", "round", "step", "action_left", "shot_in_hand", "ready")


class Teacher:
    """Unless `lasting`, it leaves the settings alone, and the next game explains the rules again."""

    def __init__(self, lasting: bool = True) -> None:
        self._lasting = lasting
        self._taught = {str(tip) for tip in settings.get("taught", [])}

    def with_tips(self, events: list[Event], game: str) -> list[Event]:
        definition = GAMES[game]
        if any(event.kind == "ending" for event in events):
            self._remember(game, (*definition.first_tips, *definition.tips.values()))
            return events
        places: dict[str, int] = {}
        for tip, at in _occasions(events, definition):
            # A rule that no roll is waiting for is put off, rather than added to a lecture.
            if f"{game}.{tip}" not in self._taught and (
                tip in definition.first_tips or not _can_wait(events, at, places)
            ):
                places.setdefault(tip, _place(events, at))
        self._remember(game, tuple(places))
        told: list[Event] = []
        for at in range(len(events) + 1):
            told += [*(Tip(tip) for tip, place in places.items() if place == at), *events[at : at + 1]]
        return told

    def _remember(self, game: str, tips: tuple[str, ...]) -> None:
        known = {f"{game}.{tip}" for tip in tips}
        if not known <= self._taught:
            self._taught |= known
            if self._lasting:
                settings.put(taught=sorted(self._taught))


def _occasions(events: list[Event], game: Definition) -> Iterator[tuple[str, int]]:
    """Each tip with the place of an event that calls for it."""
    for at, event in enumerate(events):
        if event.kind in _WHAT_NEXT and any(later.kind in (*_ATTACKS, "moved", "step") for later in events[at + 1 :]):
            continue  # play has already gone past it
        if event.kind in ("turn", *_ATTACKS):
            yield from ((tip, at) for tip in game.first_tips)
        asks_for_a_die = (event.kind, event.detail) == ("asked", "die")
        if tip := game.tips.get(("rolled", event.name) if asks_for_a_die else (event.kind, event.detail)):
            yield tip, at


def _can_wait(events: list[Event], at: int, given: dict[str, int]) -> bool:
    return events[at].kind in _WHAT_NEXT and (bool(given) or any(event.kind == "out" for event in events))


def _place(events: list[Event], at: int) -> int:
    """An attack's opening is heard first, a rule before its dice, and who goes next last."""
    opens_a_roll = events[at].kind not in _AIMING and any(event.kind == "rolled" for event in events[at + 1 : at + 2])
    if opens_a_roll or events[at].kind in (*_ATTACKS, "refused"):
        return at + 1
    run = _WHAT_NEXT if events[at].kind in _WHAT_NEXT else _AIMING
    while at and events[at - 1].kind in run:
        at -= 1
    return at
