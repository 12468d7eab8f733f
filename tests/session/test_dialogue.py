"""Act, ask back, or ignore."""

import pytest

from gamemaster.language.context import Reading
from gamemaster.rules.commands import AskStatus, Move, Name, NewGame, No, Pause, Roll, Shoot, Stop, Wish, Yes
from gamemaster.session.dialogue import Dialogue
from tests.session.family import CAT, DOG, DUCK, FROG, Family

SHOT = Reading(proposal=(Shoot(CAT, FROG),), wording="thecatnipsthefrog")
MUMBLE, TALK = Reading(unclear=True), Reading()


class Table(Family):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.dialogue = Dialogue(self.evening)

    def hear(self, *readings):
        for reading in readings:
            self.events = self.dialogue.hear(reading if isinstance(reading, Reading) else Reading((reading,)))
        return self

    @property
    def asked(self):
        return self.dialogue.question and self.dialogue.question.kind


def test_a_proposal_changes_nothing_until_a_yes_which_also_teaches_its_wording():
    table = Table([6]).hear(SHOT)
    assert (table.asked, table.out, table.dice.left, table.journal.history.entries) == ("did_you_mean", set(), 1, 1)
    assert table.hear(TALK, Yes()).out == {FROG}
    assert table.dialogue.context().confirmed == {SHOT.wording}


@pytest.mark.parametrize("other", [No(), Move(DOG), AskStatus()], ids=lambda command: command.intent)
def test_a_no_or_any_other_command_drops_it(other):
    table = Table([6]).hear(SHOT, other)
    assert table.events and table.asked is None
    assert (table.hear(Yes()).out, table.dialogue.context().confirmed) == (set(), set())


def test_it_lapses():
    table = Table([6]).hear(SHOT)
    table.now += 30
    table.dialogue.tick(speaking=False)
    assert table.hear(Yes()).out == set()


def test_two_refusals_make_it_wary_and_a_yes_ends_that():
    table = Table([1])
    assert [table.hear(SHOT, answer).dialogue.context().wary for answer in (No(), No(), Yes())] == [False, True, False]


def test_the_question_behind_a_proposal_stays_open():
    table = Table([6]).hear(Shoot(CAT), Reading(proposal=(Name(FROG),)))
    assert (table.dialogue.context().awaiting, table.dialogue.context().behind) == ("yes_no", "target")
    assert table.hear(No()).asked == "target"
    assert table.hear(Reading(proposal=(Name(DUCK),)), Yes()).out == {DUCK}


def test_nothing_is_proposed_over_another_yes_or_no_question():
    table = Table().hear(Stop(), SHOT)
    assert (table.kinds, table.asked) == (["not_caught", "asked"], "confirm_stop")


def test_a_proposed_ending_is_not_asked_about_twice():
    assert Table().hear(Reading(proposal=(Stop("concede"),)), Yes()).view.winner == "blue"


def test_an_unclear_die_is_asked_for_briefly_then_with_an_example_then_with_an_offer_to_roll():
    table = Table([6], real=("red",)).hear(Shoot(CAT, FROG))
    assert table.hear(MUMBLE).kinds == ["not_caught", "asked"]
    assert table.hear(TALK).events == []
    assert table.hear(MUMBLE).event("answer_hint").name == "example"
    assert (table.hear(MUMBLE).asked, table.event("asked").name, table.dice.left) == ("did_you_mean", "roll", 1)
    assert table.hear(Yes()).out == {FROG}


def test_each_question_starts_with_the_brief_one():
    table = Table(real=("red", "blue")).hear(Shoot(CAT, FROG), MUMBLE, MUMBLE, Roll(4), MUMBLE)
    assert table.kinds == ["not_caught", "asked"]


def test_a_name_that_was_not_caught_is_asked_for_again():
    table = Table([6], blue="soldier,soldier").hear(Shoot(CAT), Name(unsure=("target",)))
    assert (table.asked, table.out, table.kinds[-1]) == ("target", set(), "asked")


def test_a_yes_or_no_question_gets_a_way_out_that_is_no_proposal():
    table = Table().hear(Stop(), MUMBLE, MUMBLE, MUMBLE)
    assert (table.asked, table.event("answer_hint").name) == ("confirm_stop", "way_out")


def test_a_wish_is_told_what_can_be_done():
    assert Table().hear(Wish()).kinds == ["cannot_grant", "options"]


def test_a_pause_gets_no_proposal():
    assert Table().hear(Pause(), SHOT).events == []


def test_a_command_that_leads_nowhere_is_still_answered():
    table = Table(red=None, blue=None).hear(NewGame(), Name(name="owl"))
    assert (table.kinds, table.asked) == (["not_caught", "asked"], "game")
