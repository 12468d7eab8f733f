"""Set-up: the welcome, the players, their toys and the roll-off."""

from gamemaster.morphology import Noun
from gamemaster.narration import explaining
from gamemaster.narration.evening import plain
from gamemaster.narration.telling import About, Telling
from gamemaster.rules.events.event import Event
from gamemaster.rules.table import SIDES, Figure, side_of


def welcome(t: Telling, event: Event) -> None:
    t.say("welcome", game=t.word("game", t.view.table.game))
    for side in SIDES if event.detail == "default" else ():
        toys = tuple(_introduced(t, figure) for figure in t.view.table.army(side))
        t.say("welcome-army", About(side), units=toys)
    if event.detail == "default":
        t.say("welcome-own")


def _introduced(t: Telling, figure: Figure) -> Noun:
    noun = t.names.spoken_unit(figure.id)
    if figure.weapons:
        return Noun(t.phrase("armed", actor=noun, weapon=tuple(map(t.names.spoken_weapon, figure.weapons))))
    if _has_own_name(t, figure) and figure.kind != t.game.roster.plain:
        return Noun(t.phrase("role", actor=noun, kind=t.word("kind", figure.kind)))
    return noun


def _has_own_name(t: Telling, figure: Figure) -> bool:
    return figure.name is not None and figure.name.casefold() != t.names.kind(figure.kind)


def remark(t: Telling, event: Event) -> None:
    upcoming = t.upcoming()
    if upcoming and (upcoming.kind, upcoming.detail) == ("remark", event.detail):
        t.take()
        t.say("remark-both")
    else:
        plain(t, event)


def game_chosen(t: Telling, event: Event) -> None:
    t.say("game_chosen", game=t.word("game", event.name))


def player(t: Telling, event: Event) -> None:
    t.say("player", name=t.names.spoken(event.name or ""), side=t.names.colour(event.side or t.view.turn))


def enlisted(t: Telling, event: Event) -> None:
    figure = next((figure for figure in t.view.table.figures if figure.id == event.target), None)
    if figure and figure.weapons:
        t.say("enlisted-armed", event, weapon=tuple(map(t.names.spoken_weapon, figure.weapons)))
    elif figure and _has_own_name(t, figure):
        t.say("enlisted", event, kind=t.word("kind", figure.kind))
    else:
        t.say("enlisted-unnamed", event)
    upcoming = t.upcoming()
    if t.game.has_points and event.target and not (upcoming and upcoming.kind == "enlisted"):
        t.say("points", About(side_of(event.target), value=event.value))


def dismissed(t: Telling, event: Event) -> None:
    t.say("dismissed", name=t.names.spoken(t.names.kind(event.name or "")))


def army_ready(t: Telling, event: Event) -> None:
    if t.whole_past().count(event) > 1 and t.ahead:
        return  # it was read back a moment ago, and has not changed
    t.say("army_ready", event)
    if t.game.has_points:
        t.say("points", event)


def terrain(t: Telling, event: Event) -> None:
    t.say(t.game_key("measure"))
    t.say("terrain")


def roll_off(t: Telling, event: Event) -> None:
    explaining.both_dice(t, event)
    t.say(f"roll_off-{event.detail}", event)


def roll_tie(t: Telling, event: Event) -> None:
    t.say("roll_tie", effect="dice", die=event.dice[0] if event.dice else None)


TELLERS = {
    teller.__name__: teller
    for teller in (welcome, remark, game_chosen, player, enlisted, dismissed, army_ready, terrain, roll_off, roll_tie)
}
