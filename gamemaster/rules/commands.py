"""What a player can ask for, whether spoken, typed or tapped. A part that was not said is None."""

from dataclasses import dataclass
from typing import Literal

from gamemaster.rules.table import Side

Intent = Literal[
    # Actions in both games
    "shoot",  # actor, target; option "real" for a real shot of a toy's cannon
    "move",  # actor; in Beast Fury, option "rolled", "straight" or "rolled_straight"
    "pass",  # "end turn", and Beast Fury's "next"; side, if one was named as done
    "dispute",
    # Actions in Beast Fury
    "attack",  # actor, target: a verb that does not say how; the step decides
    "strike",  # actor, target
    "ram",  # actor, target
    "throw",  # actor, target
    "heal",  # actor, target: also the repair of a vehicle
    "go_to",  # option: one of PHASES; side
    "next_round",
    # Answers
    "yes",
    "no",
    "roll",  # value: the real die reported, also one out of range; None asks the game master to roll
    "name",  # target: a unit named alone, in answer to "who?" or "at whom?"; name: a bare name during set-up
    # Questions, which change nothing
    "status",  # target, if about one unit
    "reach",  # how far it shoots or moves: target, or option for a weapon
    "phase",
    "still_to_act",
    "whose_turn",
    "options",  # "what can I do?"
    "help",
    "why",
    "repeat",
    "voice",  # option: slower, faster, louder, quieter, terse, full, effects_on, effects_off
    # Taking back
    "undo",
    "redo",
    "correct",  # the last action again with its dice: actor, target or value is the right one
    # The parent's last word
    "allow",
    "revive",  # target
    "remove",  # target; during set-up it takes a toy off the table
    "set_health",  # target, value
    "hand_over",  # side, if named
    "head_start",  # side; option "figure" (with name, if any), "bonus" or "rerolls" (with value, if any)
    "reroll",  # spends one re-roll of a head start
    "real_dice",  # option "on" or "off"; side, or None for both
    "rule",  # name: one of OPTIONAL_RULES; option "on" or "off"
    "gender",  # target; option: a Gender
    # The evening
    "pause",
    "resume",
    "bedtime",  # value: minutes
    "stop",  # ends the game early
    "rematch",
    "new_game",  # option: a GameName, if one was named
    # Set-up
    "player",  # name, side
    "enlist",  # name, side; option: a kind, a vehicle, "fighter", or weapons as in "pistol+knife"
    "choose_side",  # side: whose toys are named next
    "done",  # "that's all": this side's army is whole
    "start",  # also "just start"
    "same_as_before",
]

ATTACKS = frozenset({"shoot", "attack", "strike", "ram", "throw"})
NEEDS_TARGET = ATTACKS | {"heal"}
NEEDS_ACTOR = NEEDS_TARGET | {"move"}
HARMLESS = frozenset(
    {"status", "reach", "phase", "still_to_act", "whose_turn", "options", "help", "why", "repeat", "voice"}
)


@dataclass(frozen=True)
class Command:
    intent: Intent
    actor: str | None = None
    target: str | None = None
    side: Side | None = None
    value: int | None = None
    option: str | None = None
    name: str | None = None
    # Parts ("actor", "target", "value") that were said but are ambiguous or were heard badly. They are None here,
    # and are asked about even when only one choice is legal.
    unsure: tuple[str, ...] = ()
