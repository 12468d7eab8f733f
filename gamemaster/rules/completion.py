"""Fills in the part of a command that was not said, or finds the question to ask about it."""

from dataclasses import replace
from typing import Literal

from gamemaster.rules import game
from gamemaster.rules.commands import NEEDS_ACTOR, NEEDS_TARGET, Command
from gamemaster.rules.events import Event, Question
from gamemaster.rules.ruling import standing
from gamemaster.rules.state import Attempt, State
from gamemaster.rules.table import Side, other

_ABOUT_A_UNIT = frozenset({"revive", "remove", "set_health", "gender"})


def _probe(state: State, attempt: Attempt, command: Command) -> game.Outcome:
    """Refusals come before any die, so which dice the trial run gets does not matter."""
    return game.rule_on(replace(state, real_dice=()), replace(attempt, command=command), lambda: 1)


def _facing(command: Command, side: Side) -> Side:
    return side if command.intent == "heal" else other(side)


def _whole_forms(state: State, command: Command) -> list[Command]:
    table, board = state.table, state.board
    acting = _facing(command, table.figure(command.target).side) if command.target else board.turn
    actors = [command.actor] if command.actor else standing(table, board, acting)
    if command.target or command.intent not in NEEDS_TARGET:
        return [replace(command, actor=actor) for actor in actors]
    targets = standing(table, board, _facing(command, table.figure(actors[0]).side)) if actors else []
    return [replace(command, actor=actor, target=target) for actor in actors for target in targets]


def _ask(state: State, command: Command, part: Literal["actor", "target"], options: list[str]) -> Question:
    side = state.table.figure(command.actor).side if command.actor else state.board.turn
    return Question(part, side, command.actor, command.target, tuple(options), command.intent)


def complete(state: State, attempt: Attempt) -> Command | Question | Event:
    """The whole command; or the question to ask; or its refusal, when no answer could save it."""
    command = attempt.command
    if state.waiting:
        return command
    if command.intent in _ABOUT_A_UNIT and not command.target:
        return Question("target", state.board.turn, purpose=command.intent)
    if command.intent == "head_start" and not command.side:
        return Question("side", purpose=command.intent)
    lacks_target = command.intent in NEEDS_TARGET and not command.target
    if command.intent not in NEEDS_ACTOR or (command.actor and not lacks_target):
        return command
    forms = _whole_forms(state, command)
    if not forms:
        return game.refusal(state, command, "game_over")
    legal = _legal_forms(state, attempt, forms)
    if not legal:
        able = game.view(state).able
        likeliest = next((form for form in forms if form.actor in able), forms[0])
        refusal = _probe(state, attempt, likeliest).events[0]
        return replace(refusal, target=command.target or (refusal.target if len(forms) == 1 else None))
    if not command.actor:
        actors = list(dict.fromkeys(str(form.actor) for form in legal))
        if len(actors) > 1 or "actor" in command.unsure:
            return _ask(state, command, "actor", actors)
        return complete(state, replace(attempt, command=replace(command, actor=actors[0])))
    if len(legal) > 1 or "target" in command.unsure:
        return _ask(state, command, "target", [str(form.target) for form in legal])
    return legal[0]


def _legal_forms(state: State, attempt: Attempt, forms: list[Command]) -> list[Command]:
    """Those of the present turn or step if there are any, since they need no jump."""
    command = attempt.command
    if not command.actor:
        now = {(c.actor, c.target) for c in game.choices(state) if command.intent in (c.intent, "attack")}
        if present := [form for form in forms if (form.actor, form.target) in now]:
            return present
    return [form for form in forms if not _probe(state, attempt, form).refusal]
