"""Nothing that grows with the game, and no work done ahead, holds up an answer."""

from concurrent.futures import ThreadPoolExecutor

from gamemaster.narration.narrator import Narrator
from gamemaster.rules.commands import Pass, Shoot
from gamemaster.session.audience import Audience
from gamemaster.session.host import Host
from gamemaster.session.ports import Observer
from gamemaster.speaking.speaker import Speaker
from tests.session.family import CAT, FROG, Family


class Preparing(Speaker):
    player = True

    def __init__(self):
        self.prepared = []

    def prepare(self, texts):
        self.prepared.append(texts)


class Steps(list):
    """Counts the steps that are looked at."""

    read = 0

    def _counted(self, steps):
        for step in steps:
            self.read += 1
            yield step

    def __iter__(self):
        return self._counted(super().__iter__())

    def __reversed__(self):
        return self._counted(super().__reversed__())


def hosting(family, narrator, speaker):
    return Host("en", family.evening, family.journal, narrator, speaker, Audience("en"))


def test_an_answer_reads_only_the_last_steps_of_a_long_game():
    family = Family([4, 4] * 41)
    for _ in range(40):
        family.say("shoot", CAT, FROG).say("pass").say("pass")
    steps = family.journal.history.done = Steps(family.journal.history.done)
    hosting(family, Narrator("en"), Speaker()).carry_out([Shoot(CAT, FROG)])
    assert (len(steps), family.dice.left) == (122, 0)
    assert steps.read < 10


def test_the_past_leaves_out_the_new_events_but_not_their_earlier_equals():
    family = Family().say("move", CAT)
    first = family.events
    family.say("pass").say("pass").say("move", CAT)
    past = list(family.journal.history.events(without=family.events))
    assert (family.events, [event.kind for event in past].count("moved"), past[-1].kind) == (first, 1, "turn")


def test_a_command_is_answered_while_lines_are_forecast_and_they_are_then_forecast_again():
    class Interrupted(Narrator):
        def likely(self, view):
            if not speaker.prepared:
                other_thread.submit(host.carry_out, [Pass()]).result(10)
            return [view.turn]

    family, speaker = Family(), Preparing()
    host = hosting(family, Interrupted("en"), speaker)
    host.announce(family.events)
    with ThreadPoolExecutor(1) as other_thread:
        for _ in range(3):
            host.tick()
    assert speaker.prepared == [["red"], ["blue"]]


def test_the_game_is_free_while_an_observer_writes():
    class Slow(Observer):
        def report(self, report):
            turns.append(other_thread.submit(host.situation).result(10)[1].turn)

    host, turns = hosting(Family(), Narrator("en"), Speaker()), []
    host.observers.append(Slow())
    with ThreadPoolExecutor(1) as other_thread:
        host.typed("end turn")
        host.tap(Pass(), host.snapshot().version)
    assert turns == ["blue", "red"]
