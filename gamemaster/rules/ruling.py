"""One command being carried out: its copy of the board, its dice, its questions and its events."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from typing import Any

from gamemaster.rules.events import Event, EventKind, Purpose, Question, Reason
from gamemaster.rules.state import Answer, Attempt, Board, Die
from gamemaster.rules.table import SIDES, Side, Table, other

Roller = Callable[[], int]


class Refused(Exception):
    def __init__(self, reason: Reason, **facts: Any) -> None:
        self.reason = reason
        self.facts = facts


class NeedsAnswer(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class NeedsConsent(NeedsAnswer):
    """Asked before anything has happened, so the players may also just say something else."""


class Ruling:
    def __init__(
        self, table: Table, board: Board, attempt: Attempt, roller: Roller, real_dice: tuple[Side, ...] = ()
    ) -> None:
        self.table = table
        self.board = deepcopy(board)
        self.events: list[Event] = []
        self.allowed = attempt.allowed
        self.confirmed = attempt.confirmed
        self._attempt = attempt
        self._roller = roller
        self._real_dice = real_dice
        self._unused_dice = list(attempt.dice)
        self._unused_answers = list(attempt.answers)
        self._dice: list[Die] = []
        self._answers: list[Answer] = []

    @property
    def attempt(self) -> Attempt:
        """Unused dice are kept too, so that a second correction finds them again."""
        spare = (replace(die, used=False) for die in self._unused_dice)
        return replace(self._attempt, dice=(*self._dice, *spare), answers=tuple(self._answers))

    def tell(self, kind: EventKind, **facts: Any) -> None:
        self.events.append(Event(kind, **facts))

    def side_of(self, unit: str) -> Side:
        return self.table.figure(unit).side

    def standing(self, side: Side) -> list[str]:
        return standing(self.table, self.board, side)

    def ask(self, question: Question) -> bool | str:
        # A correction may change who is meant, but not what the players saw on the table.
        for answer in self._unused_answers:
            if (answer.question.kind, answer.question.value) == (question.kind, question.value) and (
                not question.units or answer.value in question.units
            ):
                self._unused_answers.remove(answer)
                self._answers.append(answer)
                return answer.value
        raise NeedsAnswer(question)

    def _die(self, question: Question, side: Side) -> int:
        real = side in self._real_dice
        # A player's own die stays that side's; the game master's dice are taken in the order that they fell.
        kept = (die for die in self._unused_dice if (die.side == side if real or die.real else True))
        if (die := next(kept, None)) is not None:
            self._unused_dice.remove(die)
        elif real:
            raise NeedsAnswer(question)
        else:
            die = Die(self._roller(), side)
        self._dice.append(replace(die, side=side, used=True))
        return die.value

    def _throw(self, side: Side, unit: str | None, purpose: Purpose, count: int) -> tuple[int, ...]:
        question = Question("die", side, unit, purpose=purpose)
        return tuple(self._die(replace(question, value=n + 1 if count > 1 else None), side) for n in range(count))

    def roll(self, unit: str, purpose: Purpose, bonus: int = 0, count: int = 1) -> int:
        side = self.side_of(unit)
        dice = self._throw(side, unit, purpose, count)
        total = sum(dice) + bonus
        self.tell("rolled", side=side, actor=unit, detail=purpose, dice=dice, bonus=bonus, value=total)
        return total

    def roll_off(self, about: str) -> Side:
        while True:
            red, blue = (self._throw(side, None, "roll_off", 1)[0] for side in SIDES)
            if red != blue:
                winner: Side = "red" if red > blue else "blue"
                self.tell("roll_off", side=winner, dice=(red, blue), detail=about)
                return winner
            self.tell("roll_tie", dice=(red, blue))

    def head_start(self, unit: str) -> int:
        return self.board.bonus.get(self.side_of(unit), 0)

    def finish(self, winner: Side | None, how: str) -> None:
        self.board.over, self.board.winner = True, winner
        if winner:
            self.tell("won", side=winner, detail=how)
        else:
            self.tell("drawn")

    def finish_on_points(self, points: dict[Side, int]) -> None:
        lead = points["red"] - points["blue"]
        self.finish(None if not lead else "red" if lead > 0 else "blue", "points")

    def check_win(self) -> bool:
        """Vehicles do not keep a side in the game."""
        for side in SIDES:
            if not self.board.over and all(self.table.is_vehicle(unit) for unit in self.standing(side)):
                self.finish(other(side), "last")
        return self.board.over


def standing(table: Table, board: Board, side: Side) -> list[str]:
    return [figure.id for figure in table.army(side) if board.units[figure.id].alive]


def check_standing(board: Board, actor: str, target: str | None) -> None:
    if not board.units[actor].alive:
        raise Refused("actor_out")
    if target and not board.units[target].alive:
        raise Refused("target_out")
