"""The skirmish's own questions and refusals."""

from typing import Literal

from gamemaster.rules.questions import Question
from gamemaster.rules.refusals import RefusedFor
from gamemaster.rules.table import Side

SkirmishReason = Literal[
    "other_figure_acting",  # units: the figure in mid-turn
    "waiting",  # value: soldiers' turns still to go
    "twice_running",
    "no_action_left",  # only a shot in hand remains
]
SkirmishRefused = RefusedFor[SkirmishReason]


class EndTurn(Question, kind="end_turn"):
    side: Side
    actor: str | None  # in mid-turn


class SniperClose(Question, kind="sniper_close"):
    """Is the actor within `value` lengths of the target?"""

    side: Side
    actor: str
    target: str
    value: int


class CounterTarget(Question, kind="counter_target", awaits="target"):
    side: Side
    actor: str  # who fires back
    units: tuple[str, ...]
