"""Beast Fury's own questions and refusals."""

from typing import Literal

from gamemaster.rules.questions import Question
from gamemaster.rules.refusals import RefusedFor
from gamemaster.rules.table import Side

FuryReason = Literal[
    "friendly_target", "no_gun", "no_hand_weapon", "no_weapon",
    "shot_at_vehicle", "strike_at_vehicle", "throw_at_vehicle",
    "wound_move", "wound_melee", "wound_shoot",  # units: who could heal, when that rule is on
    "immobile",  # units: who could repair
    "only_vehicles", "only_fighters",
    "rule_off",  # name: the rule
    "already_moved", "already_shot", "already_struck", "already_healed", "healed_this_round", "attacked_this_round",
    "healer_hurt", "heal_self", "heal_enemy", "not_hurt", "not_immobile",
]  # fmt: skip
FuryRefused = RefusedFor[FuryReason]


class RealHit(Question, kind="real_hit"):
    """Did the actor's toy cannon hit the target?"""

    side: Side
    actor: str
    target: str


class ThrowReached(Question, kind="throw_reached"):
    side: Side
    actor: str
    target: str
    value: int  # how far it flew


class SkipShots(Question, kind="skip_shots"):
    side: Side
    units: tuple[str, ...]  # they still have a shot
    repeating_agrees = True
