"""Around the battle: set-up, taking back, the parent's last word, pauses and bedtime."""

from gamemaster.morphology import Noun
from gamemaster.narration import explaining, turns
from gamemaster.narration.telling import ATTACKS, About, Telling
from gamemaster.rules.events.event import Event
from gamemaster.rules.table import SIDES, Figure, side_of


def plain(t: Telling, event: Event) -> None:
    """An event that is one line, with a key of its own for each detail that needs one."""
    name = t.names.spoken(event.name) if event.name else None
    t.say(t.key(f"{event.kind}-{event.detail}", event.kind), event, name=name)


def then_whose_turn(t: Telling, event: Event) -> None:
    plain(t, event)
    t.owes_next = "turn"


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


def bedtime_set(t: Telling, event: Event) -> None:
    t.say("bedtime_set" if event.value else "okay", event)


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


def _what_it_was(t: Telling, event: Event) -> None:
    deed = next((each.kind for each in event.about if t.names.word("deed", each.kind) != each.kind), None)
    if attack := next((each for each in event.about if each.kind in ATTACKS), None):
        t.say(f"{event.kind}-attack", attack)
    else:
        t.say(f"{event.kind}-deed" if deed else event.kind, deed=t.word("deed", deed))


def undone(t: Telling, event: Event) -> None:
    _what_it_was(t, event)
    _stand_up(t, event)
    for each in event.about:
        if each.kind in ("moved", "blocked"):
            t.say("move_back", target=t.unit(each.actor if each.kind == "moved" else each.target))
        elif each.kind == "revived":
            t.say("lay_down", each)
    t.owes_next = "turn"


def redone(t: Telling, event: Event) -> None:
    _what_it_was(t, event)
    for each in event.about:
        if each.kind in ("out", "removed"):
            t.say("lay_down-vehicle" if t.is_vehicle(each.target) else "lay_down", each)
        elif each.kind == "blocked":
            t.say("step_back", each)
        elif each.kind == "revived" and each.target:
            t.say("stand_up", units=t.units([each.target]))
    if t.view.over:
        turns.whose_turn(t)
    t.owes_next = "turn"


def corrected(t: Telling, event: Event) -> None:
    t.say("corrected")
    _stand_up(t, event)


def _stand_up(t: Telling, event: Event) -> None:
    # A toy that the corrected shot puts out again may as well stay down.
    if standing := [unit for unit in event.units if unit in t.view.units and t.view.units[unit].alive]:
        t.say("stand_up", units=t.units(standing))


def health_set(t: Telling, event: Event) -> None:
    t.say("health_set-vehicle" if t.is_vehicle(event.target) else "health_set", event)


def rerolled(t: Telling, event: Event) -> None:
    t.say("rerolled" if event.left else "rerolled-last", event, effect="dice")
    _stand_up(t, event)


def real_dice(t: Telling, event: Event) -> None:
    t.say(f"real_dice-{event.detail}" + ("" if event.side else "-both"), event)


def rule(t: Telling, event: Event) -> None:
    t.say(f"rule-{event.detail}", rule=t.word("rule", event.name))


def recap(t: Telling, event: Event) -> None:
    t.say("recap")
    if fallen := [unit for unit, state in t.view.units.items() if not state.alive]:
        t.say("recap-out", units=t.units(fallen))
    else:
        t.say("recap-standing")
    t.owes_next = "turn"
