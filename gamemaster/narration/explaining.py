"""Tips, and the answer to "why?": the last ruling's dice, each with the rule that read it."""

from collections.abc import Sequence

from gamemaster.narration import questions
from gamemaster.narration.telling import Telling
from gamemaster.rules.events import Event

_MOST_ROLLS = 3
_RULES_BEHIND_REFUSALS = {
    "waiting": "tip-waiting", "twice_running": "tip-waiting", "other_figure_acting": "tip-actions",
    "no_action_left": "tip-gunner", "wound_move": "tip-wound", "wound_melee": "tip-wound", "wound_shoot": "tip-wound",
}  # fmt: skip


def tip(t: Telling, event: Event) -> None:
    t.aside(f"tip-{event.detail}", event)


def why(t: Telling, event: Event) -> None:
    about = event.about
    if refusal := next((each for each in about if each.kind == "refused"), None):
        questions.refused(t, refusal)
        if rule := _RULES_BEHIND_REFUSALS.get(str(refusal.detail)):
            t.say(rule)
        return
    rolls = [at for at, each in enumerate(about) if each.kind == "rolled" and each.detail != "roll_off"]
    for at in rolls[-_MOST_ROLLS:]:
        _roll(t, about[at])
        if rule := _rule(t, about[at], about[at + 1 :]):
            t.say(f"why-{rule}")
    kinds = {each.kind for each in about}
    if contest := next((each for each in about if each.kind == "roll_off"), None):
        both_dice(t, contest)
        t.say("why-roll_off")
    elif "too_far" in kinds:
        t.say("why-too_far")
    elif any(each.kind == "out" and t.is_vehicle(each.actor) and not t.is_vehicle(each.target) for each in about):
        t.say("why-crushed")
    elif "out" in kinds and t.fury:
        t.say("why-no_health")
    elif not rolls and any(each.detail == "real" for each in about):
        t.say("why-real_shot")
    elif not rolls:
        t.say("why-plain" if about else "why-nothing")


def both_dice(t: Telling, event: Event) -> None:
    red, blue = event.dice
    t.say("roll_off", Event("roll_off", "red"), effect="dice", die=red, other_die=blue)


def _roll(t: Telling, roll: Event) -> None:
    if len(roll.dice) > 1:
        t.say("why-two_dice", roll, die=roll.dice[0], other_die=roll.dice[1], total=roll.value)
    elif roll.dice:
        key = "why-plus" if roll.bonus > 0 else "why-minus" if roll.bonus else "why-die"
        t.say(key, roll, die=roll.dice[0], value=abs(roll.bonus), total=roll.value)


def _rule(t: Telling, roll: Event, after: Sequence[Event]) -> str | None:
    if roll.detail == "attack":
        return None  # told together with the defender's die
    if roll.detail == "wound":
        return next((f"wound-{event.detail}" for event in after if event.kind == "wounded"), None)
    if t.fury:
        return ("cannon" if t.is_vehicle(roll.actor) else "gun") if roll.detail == "shot" else roll.detail
    results = ("miss", "hit", "headshot", "reroll", "out", "blocked", "dodged")
    result = next((event for event in after if event.kind in results), None)
    if result is None:
        return None
    return f"reroll-{result.detail}" if result.kind == "reroll" else result.kind
