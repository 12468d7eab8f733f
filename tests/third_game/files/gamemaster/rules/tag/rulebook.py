"""One toy a turn chases another, and tags it on four or more. No toy chases twice running, unless it is alone."""

from typing import Literal

from gamemaster.rules.commands import Attack, Command, Pass
from gamemaster.rules.events.battle import Missed, Passed, TurnBegan, Won
from gamemaster.rules.events.event import Between
from gamemaster.rules.refusals import Refused, RefusedFor
from gamemaster.rules.rulebook import Rulebook
from gamemaster.rules.ruling import Ruling
from gamemaster.rules.state import Board, Unit, standing
from gamemaster.rules.table import SIDES, Figure, Side, Table, other
from gamemaster.rules.victory import Victory
from gamemaster.rules.view import UnitView, View

TagRefused = RefusedFor[Literal["puffed"]]


class Chased(Between, kind="chased"): ...


class Tagged(Between, kind="tagged"): ...


class MostTags(Victory):
    def points(self, table: Table, board: Board) -> dict[Side, int]:
        return {side: sum(board.units[each.id].counters["tags"] for each in table.army(side)) for side in SIDES}

    def winner(self, table: Table, board: Board) -> Won | None:
        needed = 2 if "quick" in table.rules else 3
        return next((Won(side, "tags") for side, tags in self.points(table, board).items() if tags >= needed), None)


def _able(table: Table, board: Board) -> tuple[str, ...]:
    toys = () if board.over else tuple(standing(table, board, board.turn))
    return tuple(toy for toy in toys if toy != board.last_to_act.get(board.turn)) or toys


class Tag(Rulebook):
    def new_unit(self, table: Table, figure: Figure) -> Unit:
        return Unit(counters={"tags": 0})

    def begin(self, ruling: Ruling) -> None:
        ruling.tell(TurnBegan(ruling.board.turn, _able(ruling.table, ruling.board)))

    def hand_over(self, ruling: Ruling, side: Side) -> None:
        ruling.board.turn = side
        self.begin(ruling)

    def act(self, ruling: Ruling, command: Command) -> None:
        if isinstance(command, Pass):
            ruling.tell(Passed(ruling.board.turn))
        else:
            self._chase(ruling, str(command.actor), str(command.target))
        if not ruling.is_decided():
            self.hand_over(ruling, other(ruling.board.turn))

    def _chase(self, ruling: Ruling, actor: str, target: str) -> None:
        table, board = ruling.table, ruling.board
        if ruling.side_of(actor) != board.turn:
            raise Refused("not_your_turn")
        if ruling.side_of(target) == board.turn:
            raise Refused("friendly_target")
        if actor not in _able(table, board):
            raise TagRefused("puffed")
        board.last_to_act[board.turn] = actor
        ruling.tell(Chased(actor, target))
        is_caught = ruling.roll(actor, "attack", table.numbers.kinds[table.figure(actor).kind].bonus) >= 4
        board.units[actor].counters["tags"] += is_caught
        ruling.tell(Tagged(actor, target) if is_caught else Missed(actor, target))

    def view(self, table: Table, board: Board) -> View:
        able = _able(table, board)
        units = {toy: UnitView(unit.alive, toy in able, move=1, range=1) for toy, unit in board.units.items()}
        return View(table, board.turn, units)

    def choices(self, table: Table, board: Board) -> list[Command]:
        return [Attack(toy, foe) for toy in _able(table, board) for foe in standing(table, board, other(board.turn))]
