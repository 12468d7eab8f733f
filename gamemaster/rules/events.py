"""What happened, as plain data for the narrator, the screens, the journal and `--json`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from gamemaster.rules.table import Side

# In an attack's events, `actor` is always the attacker and `target` the one attacked.
EventKind = Literal[
    # Both games
    "rolled",  # every throw: side, actor (whose die), dice, bonus, value (the total); detail: a Purpose
    "roll_off",  # side won it; dice: red's, blue's; detail: terrain (the loser starts), first or dispute
    "roll_tie",  # dice
    "moved",  # actor, value (how far); dice if rolled; bonus from momentum
    "shot",  # actor, target; detail: None, counter, second (a gunner's), virtual or real (a vehicle's)
    "miss",  # actor, target
    "hit",  # actor, target
    "out",  # target; actor, if somebody did it
    "passed",  # side
    "won",  # side; detail: last (no enemy is left) or points (the game was stopped)
    "drawn",
    "asked",  # detail: a QuestionKind, with the question's side, actor, target, units, value; name: its purpose
    "refused",  # detail: a Reason; side (to play), actor, target; units: who can instead; name: the intent refused
    # Skirmish
    "turn",  # side; units: who can go
    "action_left",  # actor
    "shot_in_hand",  # actor
    "ready",  # actor: a specialist's wait is over
    "headshot",  # actor, target
    "reroll",  # actor, target; detail: robot or armoured
    "blocked",  # actor, target: the target steps back half a length
    "dodged",  # actor, target; a counter-shot follows unless the sniper was too far
    "too_far",  # actor (the sniper), target: no counter-shot
    # Beast Fury
    "round",  # value
    "step",  # side; detail: the phase; units: who can act
    "strike",  # actor, target
    "parried",  # actor, target
    "ram",  # actor, target
    "throw",  # actor, target; name: the weapon
    "fell_short",  # actor, target
    "damaged",  # target, actor (who did it); value: health lost; left: health left, above 0
    "wounded",  # target; detail: move, melee or shoot
    "healed",  # actor, target; left
    "repaired",  # actor, target
    "immobilised",  # actor, target
    "weapon_lost",  # actor; name: the weapon
    "scratch",  # target is unharmed
    "last_stand",  # actor; left
    "momentum",  # actor moves value further in the next round
    # The parent's last word
    "allowed",
    "revived",  # target
    "removed",  # target
    "health_set",  # target, left
    "handed_over",  # side
    "head_start",  # side; detail: figure (target), bonus (value) or rerolls (value)
    "rerolled",  # side spent a re-roll; left: how many remain; units: toys to stand up again; the replay follows
    "real_dice",  # detail: on or off; side, or None for both
    "rule",  # name; detail: on or off
    "gender",  # target; detail
    # Taking back
    "undone",  # units: toys to stand up again; about: the events taken back
    "redone",  # about: the events that stand again
    "corrected",  # units: toys to stand up again; the events of the replay follow
    # Answers to questions; the rest of each answer is in the View
    "status",  # target, if about one unit
    "reach",  # target, or name for a weapon, or neither for the game's usual distances
    "phase",
    "still_to_act",  # side, units
    "whose_turn",  # side, units; actor if one is in mid-turn
    "options",  # side, units; actor if one is in mid-turn
    "help",  # detail: the Stage
    "why",  # about: the events of the last ruling or refusal; empty when there is none
    "voice",  # detail: the option
    "tip",  # a rule matters for the first time; detail: a Tip
    "reminder",  # side, after a long silence
    # The evening
    "welcome",  # on a ready table; detail "default" when the players must be told which toy is which
    "try_saying",  # a first sentence to try: actor shoots target
    "remark",  # detail: unequal_points (side has value more) or few_soldiers (side)
    "recap",  # a saved game goes on
    "paused",
    "resumed",
    "bedtime_set",  # value: minutes
    "bedtime_near",  # time is up, and the game ends once both sides have had equal turns
    "bedtime",  # after the ending of that game, in place of the offer of a rematch
    "ending",  # after won or drawn: praise for both sides and the best moments
    "rematch",
    "goodbye",  # no rematch is wanted
    "never_mind",  # a question was answered with no, and nothing changes
    "not_understood",  # typed input only
    # Set-up
    "game_chosen",  # name
    "player",  # side, name
    "enlisted",  # target; value: its side's points so far (in Beast Fury, its figures)
    "dismissed",  # name
    "sounds_alike",  # target sounds like actor; name: a suggestion
    "army_ready",  # side, units, value (as for enlisted)
    "terrain",  # explains the string (or body lengths) and the terrain
]

Purpose = Literal[
    "shot", "reroll", "save", "roll_off", "move", "attack", "defence", "ram", "wound", "scratch", "fists",
    "throw_distance", "throw_damage",
]  # fmt: skip

QuestionKind = Literal[
    # The rules wait for these
    "die",  # side rolls one real die for actor; purpose; value: 1 or 2 when it is one of a pair
    "end_turn",  # side is in mid-turn with actor
    "sniper_close",  # is actor within value lengths of target?
    "counter_target",  # at whom does actor fire back?
    "real_hit",  # did actor's cannon hit target?
    "throw_reached",  # does value reach target?
    "skip_shots",  # units still have a shot: go on?
    "draw",
    # These lapse when nobody answers
    "actor",  # purpose: the intent; target, if known
    "target",  # purpose: the intent; actor
    "side",  # for which side? purpose: the intent
    "die_again",  # value is no face of a die, or None when it was heard badly
    "confirm_stop",
    "confirm_new_game",
    "resume_saved",
    "resume_damaged",  # go on with what can be read of a damaged save?
    "rematch",
    # Set-up
    "game",
    "player",  # who plays side?
    "toys",  # which toys has side?
]

Reason = Literal[
    "game_over", "not_your_turn", "actor_out", "target_out", "friendly_target", "not_in_this_game",
    "answer_first",  # a question is open; it is asked again
    # Skirmish
    "other_figure_acting",  # units: the figure in mid-turn
    "waiting",  # value: soldiers' turns still to go
    "twice_running",
    "no_action_left",  # only a shot in hand remains
    # Beast Fury
    "no_gun", "no_hand_weapon", "no_weapon", "shot_at_vehicle", "strike_at_vehicle", "throw_at_vehicle",
    "wound_move", "wound_melee", "wound_shoot",  # units: who could heal, when that rule is on
    "immobile",  # units: who could repair
    "only_vehicles", "only_fighters",
    "rule_off",  # name: the rule
    "already_moved", "already_shot", "already_struck", "already_healed", "healed_this_round", "attacked_this_round",
    "healer_hurt", "heal_self", "heal_enemy", "not_hurt", "not_immobile",
    # Outside the rules
    "nothing_to_undo", "nothing_to_redo", "nothing_to_correct", "nothing_to_allow", "cannot_allow", "no_rerolls",
    "nothing_to_reroll", "no_die_awaited", "already_standing", "no_health_here",
    "bad_health",  # value: the most that target can have
    "no_earlier_table", "army_full", "name_taken", "name_too_long", "two_specialists", "two_guns", "needs_fighter",
    "game_running",  # set-up words in mid-game
]  # fmt: skip

Tip = Literal[
    "actions", "shot", "save", "headshot", "blocked", "counter", "robot", "armoured", "gunner", "waiting",
    "movement", "shooting", "tank_movement", "tank_shooting", "melee", "wound", "ram",
]  # fmt: skip


@dataclass(frozen=True)
class Event:
    kind: EventKind
    side: Side | None = None
    actor: str | None = None
    target: str | None = None
    units: tuple[str, ...] = ()
    detail: str | None = None
    name: str | None = None
    dice: tuple[int, ...] = ()
    bonus: int = 0
    value: int | None = None
    left: int | None = None
    about: tuple[Event, ...] = ()


@dataclass(frozen=True)
class Question:
    kind: QuestionKind
    side: Side | None = None
    actor: str | None = None
    target: str | None = None
    units: tuple[str, ...] = ()
    purpose: str | None = None
    value: int | None = None

    def asked(self) -> Event:
        return Event("asked", self.side, self.actor, self.target, self.units, self.kind, self.purpose, value=self.value)
