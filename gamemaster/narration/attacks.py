"""An attack in any game: who attacks whom, what the dice did, and what to do with the toys."""

from gamemaster.narration import story
from gamemaster.narration.line import Effect
from gamemaster.narration.telling import ATTACKS, Telling
from gamemaster.narration.wording import capitalised
from gamemaster.rules.events.event import Event

_CHAIN_LINKS = frozenset({"rolled", "tip", "reroll", "hit", "dodged"})


def dice_words(t: Telling) -> str:
    """The untold roll as a lead-in, such as "Two plus two".

    A number takes most of a second. It is said to show that a child's own die was understood, and to explain an
    attack that came to nothing, whose telling is short anyway.
    """
    roll = next((event for event in reversed(t.untold) if event.kind == "rolled"), None)
    if roll is None or roll.value is None:
        return ""
    attack = t.last(ATTACKS)
    failed = t.taken[-1].kind in ("miss", "parried") and roll.detail != "reroll"
    hurried = t.terse or (attack is not None and attack.detail == "counter")
    if roll.side not in t.view.real_dice and (hurried or not failed):
        return ""
    attack_rolls = (event for event in t.looking_back() if (event.kind, event.detail) == ("rolled", "attack"))
    if roll.detail == "defence" and (against := next(attack_rolls, None)):
        words = t.phrase("versus", value=against.value, total=roll.value)
    elif len(roll.dice) == 1 and roll.bonus:
        words = t.phrase("plus" if roll.bonus > 0 else "minus", die=roll.dice[0], value=abs(roll.bonus))
    else:
        words = t.phrase("rolled", value=roll.value)
    return capitalised(words)


def weapon_of(t: Telling, unit: str | None, gun: bool) -> str | None:
    held = t.view.units[unit].weapons if unit in t.view.units else ()
    table = t.view.table.numbers.weapons
    return next((weapon for weapon in held if weapon in table and (table[weapon].range is not None) == gun), None)


def opening(t: Telling, event: Event) -> None:
    if event.kind == "shot" and event.detail == "counter":
        t.say("counter", event, effect="shot")
    elif event.kind == "shot" and event.detail == "second" and _follows_its_first(t, event):
        t.say("shot-second", event, effect="shot")
    elif event.kind == "shot" and t.is_vehicle(event.actor):
        t.say("cannon", event, colour=[f"cannon-{t.kind_of(event.actor)}"], effect="shot")
    elif event.kind == "ram":
        t.say("ram", event)
    elif event.kind == "throw":
        t.say("throw", event, weapon=t.names.spoken_weapon(event.name) if event.name else None)
    else:
        weapon = weapon_of(t, event.actor, gun=event.kind == "shot")
        colour = t.key(f"{event.kind}-{weapon or t.kind_of(event.actor)}", f"{event.kind}-weapon")
        effect: Effect | None = "shot" if event.kind == "shot" else None
        t.say(
            event.kind, event, colour=[colour], effect=effect, weapon=t.names.spoken_weapon(weapon) if weapon else None
        )


def _follows_its_first(t: Telling, shot: Event) -> bool:
    """Whether the last attack in this same answer named the same two toys."""
    told = [event for line in t.lines for event in line.events if event.kind in ATTACKS]
    return bool(told) and (told[-1].actor, told[-1].target) == (shot.actor, shot.target)


def miss(t: Telling, event: Event) -> None:
    t.say("miss", event, effect="ricochet", lead_in=dice_words(t))
    story.after_miss(t, event)


def hit(t: Telling, event: Event) -> None:
    """Also a headshot. In a chain of counter-shots, only what came of it is told."""
    attack, upcoming, lead_in = t.last(ATTACKS), t.upcoming(), dice_words(t)
    in_chain = (attack is not None and attack.detail == "counter") or _counters_ahead(t) > 0
    if in_chain and upcoming and upcoming.kind != "asked" and not lead_in:
        return
    t.say("struck" if attack and attack.kind != "shot" else event.kind, event, effect="dice", lead_in=lead_in)


def reroll(t: Telling, event: Event) -> None:
    if not _counters_ahead(t):
        t.say(t.key(f"reroll-{event.detail}", "reroll-armoured"), event, effect="shield", lead_in=dice_words(t))


def blocked(t: Telling, event: Event) -> None:
    t.say("blocked", event, effect="shield", lead_in=dice_words(t))
    t.say("step_back", event)


def dodged(t: Telling, event: Event) -> None:
    counters = _counters_ahead(t)
    if counters < 2:
        t.say("dodged", event, effect="ricochet", lead_in=dice_words(t))
        return
    # Only a chain's last shot can harm anybody.
    while counters > 1 or t.ahead[0].kind != "shot":
        counters -= t.take().kind == "shot"
    t.say("chain", event, effect="ricochet")


def _counters_ahead(t: Telling) -> int:
    count = 0
    for event in t.ahead:
        if event.kind == "shot" and event.detail == "counter":
            count += 1
        elif event.kind not in _CHAIN_LINKS:
            break
    return count


def out(t: Telling, event: Event) -> None:
    vehicle = t.is_vehicle(event.target)
    t.say("out-vehicle" if vehicle else "out", event, lead_in=dice_words(t))
    t.say("lay_down-vehicle" if vehicle else "lay_down", event)
    story.after_out(t, event)


def damaged(t: Telling, event: Event) -> None:
    t.say("damaged-vehicle" if t.is_vehicle(event.target) else "damaged", event, lead_in=dice_words(t))


def outcome(t: Telling, event: Event) -> None:
    """A result that is one line."""
    effect: Effect | None = "shield" if event.kind in ("parried", "scratch") else None
    key = t.key(f"{event.kind}-{event.detail}", event.kind)
    t.say(key, event, effect=effect, lead_in=dice_words(t))


def weapon_lost(t: Telling, event: Event) -> None:
    t.say("weapon_lost", event, weapon=t.names.spoken_weapon(event.name) if event.name else None)


def moved(t: Telling, event: Event) -> None:
    t.say(t.game_key("moved"), event, effect="dice" if event.dice else None)
