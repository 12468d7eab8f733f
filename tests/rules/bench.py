"""A game on the bench: commands go in, with the dice that they must use."""

from gamemaster.house.armies import read_table
from gamemaster.rules import game
from gamemaster.rules.commands import Command
from gamemaster.rules.state import Attempt

SOLDIERS = "soldier,soldier,soldier"


def unit(short):
    """r1 and b2 are numbered figures; r.sniper and b.tank are the others."""
    return short and {"r": "red", "b": "blue"}[short[0]] + short[1:]


class Bench:
    def __init__(self, name, red, blue, rules=(), first="red", dice=(), real_dice=()):
        self.numbered = "soldier" if name == "skirmish" else "fighter"
        self.state = game.lay_out(read_table(name, red, blue, "en", rules), real_dice)
        self.do("start", side=first, dice=dice)

    def id(self, short):
        return unit(short) if short is None or "." in short else unit(f"{short[0]}.{self.numbered}{short[1:]}")

    def attempt(self, attempt, dice=()):
        left = list(dice)
        self.outcome = game.play(self.state, attempt, lambda: left.pop(0))
        assert not left, "dice left over"
        self.state = self.outcome.state
        return self

    def do(self, intent, actor=None, target=None, dice=(), allowed=False, **parts):
        command = Command.of(intent, self.id(actor), self.id(target), **parts)
        self.attempt(Attempt(command, allowed=allowed), dice)
        assert not self.outcome.refusal, self.outcome.refusal
        return self

    def refused(self, intent, actor=None, target=None, allowed=False, **parts):
        before = self.state
        self.attempt(Attempt(Command.of(intent, self.id(actor), self.id(target), **parts), allowed=allowed))
        assert self.state == before
        return self.outcome.refusal.detail

    def agree(self, dice=()):
        return self.attempt(self.outcome.offer[1], dice)

    def event(self, kind):
        return next((event for event in self.outcome.events if event.kind == kind), None)

    def __getitem__(self, short):
        return self.view.units[self.id(short)]

    @property
    def kinds(self):
        return [event.kind for event in self.outcome.events if event.kind != "rolled"]

    @property
    def asked(self):
        return self.event("asked") and self.event("asked").detail

    @property
    def view(self):
        return game.view(self.state)

    @property
    def step(self):
        return self.view.round, self.view.turn, self.view.phase


def skirmish(red=SOLDIERS, blue=SOLDIERS, *rules, **more):
    return Bench("skirmish", red, blue, rules, **more)


def fury(red="rifle,axe,tank", blue="pistol,sword,cybertank", *rules, **more):
    return Bench("fury", red, blue, rules, **more)
