"""The game master's side of the conversation: its questions, its refusals and its answers."""

from typing import Literal

from gamemaster.rules.commands import Command
from gamemaster.rules.events.event import Event, OfSide
from gamemaster.rules.table import Side

# "setup" lasts until the first action, and takes the sentences of play as well as its own.
Stage = Literal["setup", "play", "paused", "over"]


class Asked(Event, kind="asked"):
    """Made by `Question.asked`."""

    detail: str  # the question's kind
    side: Side | None = None
    actor: str | None = None
    target: str | None = None
    units: tuple[str, ...] = ()
    name: str | None = None  # its purpose
    value: int | None = None
    proposal: tuple[Command, ...] = ()  # for the narrator alone: a proposal is never saved


class Refusal(Event, kind="refused"):
    """Made by `game.refusal`, from a `Refused`."""

    detail: str  # the reason
    side: Side | None = None  # to play
    actor: str | None = None
    target: str | None = None
    units: tuple[str, ...] = ()  # who can instead
    name: str | None = None  # the intent refused
    value: int | None = None


# Answers. The rest of each is in the View.


class Status(Event, kind="status"):
    target: str | None = None


class Reach(Event, kind="reach"):
    """Of a unit, of a weapon, or with neither the game's usual distances."""

    target: str | None = None
    name: str | None = None


class OfTurn(OfSide):
    actor: str | None = None  # in mid-turn
    units: tuple[str, ...] = ()  # who can act


class PhaseNow(OfTurn, kind="phase"): ...


class StillToAct(OfTurn, kind="still_to_act"): ...


class WhoseTurn(OfTurn, kind="whose_turn"): ...


class Options(OfTurn, kind="options"): ...


class Help(Event, kind="help"):
    detail: Stage


class Why(Event, kind="why"):
    about: tuple[Event, ...]  # the last ruling or refusal; empty when there is none


class VoiceChanged(Event, kind="voice"):
    detail: str


class Tip(Event, kind="tip"):
    """A rule matters for the first time."""

    detail: str


class Reminder(OfSide, kind="reminder"): ...


class NeverMind(Event, kind="never_mind"):
    """A question was answered with no, and nothing changes."""


class NotUnderstood(Event, kind="not_understood"): ...


class CannotGrant(Event, kind="cannot_grant"): ...


class NotCaught(Event, kind="not_caught"):
    """An answer was unclear, and the question follows again."""


class AnswerHint(Event, kind="answer_hint"):
    """After a question that is asked again: an example of an answer, or a way out."""

    detail: str  # what the question awaits; in set-up, its kind
    name: Literal["example", "way_out"]
    target: str | None = None  # a unit that could be named
