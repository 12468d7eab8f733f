"""A question about the game is answered from the numbers in force, and changes nothing."""

from dataclasses import replace

import pytest

from gamemaster.folders import LANGUAGES
from gamemaster.narration.names import words
from gamemaster.narration.narrator import Narrator
from gamemaster.rules.asking import TOPICS, Inquiry
from gamemaster.rules.catalogue import GAMES
from gamemaster.rules.commands import AskAbout, AskStatus
from gamemaster.rules.muster import kinds_of
from gamemaster.rules.numbers import Kind, Vehicle, Weapon
from tests.session.family import CAT, DOG, FROG, ROBOT, SNIPER, Family

WOLF, BEAR, TANK, LION = "red.fighter1", "red.fighter2", "red.tank", "blue.fighter1"


def fury(dice=(), **more):
    return Family(dice, "rifle:wolf,axe:bear,tank", "pistol:lion,sword:fox,cybertank", "fury", **more)


def told(family, command, lang="en", **house):
    """`house` replaces some of the kinds, weapons or vehicles."""
    events, view = family.say_all(command).events, family.view
    numbers = view.table.numbers
    numbers = replace(numbers, **{group: getattr(numbers, group) | own for group, own in house.items()})
    view = replace(view, table=replace(view.table, numbers=numbers))
    lines = Narrator(lang, seed=1).tell(events, view, family.journal.history.events())
    return " ".join(line.text for line in lines)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_topic_is_answered_whole_about_anything(game, lang):
    rules, narrator = GAMES[game].optional_rules, Narrator(lang, seed=1)
    view = (fury(rules=rules) if game == "fury" else Family(rules=rules[1:])).view
    names = [None, *kinds_of(view.table.numbers), *rules]
    subjects = [{part: unit} for unit in view.units for part in ("actor", "target")] + [{"name": n} for n in names]
    for topic in TOPICS:
        for subject in subjects:
            lines = narrator.tell([Inquiry(topic, **subject)], view)
            assert 1 <= len(lines) <= 3, (topic, subject)
            assert all(words(lang)["somebody"] not in line.text.lower() for line in lines), lines


def test_a_kind_is_told_with_the_house_numbers():
    kinds = {"sniper": Kind(points=5, range=7, bonus=1)}
    assert "seven strings" in told(Family(), AskAbout("ability", target=SNIPER), kinds=kinds)
    assert "five points" in told(Family(), AskAbout("cost", target=SNIPER), kinds=kinds)
    assert "needs three or more" in told(Family(), AskAbout("to_hit", actor=SNIPER), kinds=kinds)


def test_weapons_and_vehicles_are_told_with_the_house_numbers():
    house = {"weapons": {"rifle": Weapon(power=4, range=15)}, "vehicles": {"tank": Vehicle(20, 3)}}
    assert "fifteen lengths, and adds four" in told(fury(), AskAbout("ability", name="rifle"), **house)
    assert "needs two or more" in told(fury(), AskAbout("to_hit", actor=WOLF), **house)
    assert "twenty armour, and fires three shots" in told(fury(), AskAbout("ability", target=TANK), **house)


def test_a_head_start_counts():
    family = Family().say("head_start", side="red", option="bonus")
    assert "need three or more" in told(family, AskAbout("to_hit"))
    family.say("head_start", side="red", option="rerolls", value=2)
    assert "two re-rolls" in told(family, AskAbout("rerolls")).lower()


def test_the_robots_second_roll_is_told():
    assert "roll again, and get five or more" in told(Family(), AskAbout("to_hit", CAT, ROBOT))


def test_what_is_needed_follows_the_awaited_die_which_is_asked_for_again():
    family = Family(real=("red", "blue")).say("shoot", CAT, FROG)
    assert "cat needs four or more to hit" in told(family, AskAbout("to_hit"))
    before = family.say("roll", value=4).evening.state
    assert "to stay standing" in told(family, AskAbout("to_hit"))
    assert family.kinds == ["about", "asked"] and family.evening.state == before


def test_what_was_rolled_is_known_after_other_things_were_said():
    family = Family([5, 4]).say("shoot", CAT, FROG).say("move", CAT).say("status")
    assert "five" in (both := told(family, AskAbout("rolled"))) and "four" in both
    assert "five" not in (own := told(family, AskAbout("rolled", target=FROG))) and "four" in own


def test_the_wait_counts_down():
    family = Family()
    assert "two more soldier turns" in told(family, AskAbout("wait"))
    family.say("move", DOG).say("pass").say("pass")
    assert "one more soldier turn," in told(family, AskAbout("wait", target=SNIPER))


def test_why_a_fighter_cannot_act():
    family = fury([6, 1], rules=["heal"]).say("shoot", WOLF, LION)
    assert "no gun" in told(family, AskAbout("cannot", target=BEAR))
    assert "can't move. A friend who isn't hurt can heal" in told(family, AskAbout("cannot", target=LION))


def test_the_score_names_the_leader_first():
    first = told(Family([6]).say("shoot", CAT, FROG).say("remove", target=ROBOT), AskStatus()).split(".")[0]
    assert first.startswith("Red") and first.endswith("four points to one")
