import pytest

from gamemaster.rules.commands import Done, Enlist
from gamemaster.rules.table import SIDES, other
from gamemaster.session.teaching import Teacher
from tests.session.family import CAT, FROG, ROBOT, SNIPER, Family, at_the_default_table


def test_on_the_default_table_the_sniper_shoots_the_robot_at_once():
    family = at_the_default_table([1])
    assert family.view.points["red"] == family.view.points["blue"]
    assert (family.event("try_saying").actor, family.event("try_saying").target) == (SNIPER, ROBOT)
    assert family.say("shoot", SNIPER, ROBOT).event("miss")
    assert family.evening.stage == "play"


def test_a_whole_guided_set_up():
    family = at_the_default_table([2, 5])
    assert family.say("new_game").asked == "game"
    assert family.say("new_game", option="skirmish").asked == "player"
    assert family.say("name", name="Mina").say("player", name="Dad").asked == "toys"
    assert family.say("enlist", name="dinosaur", option="sniper").event("enlisted").value == 2
    assert family.say("name", name="owl").say("done").event("army_ready").value == 3
    family.say("enlist", name="truck", option="robot").say("done")
    assert {"remark", "terrain", "roll_off"} <= set(family.kinds)
    assert family.army("red") == [("sniper", "dinosaur"), ("soldier", "owl")]
    assert family.army("blue") == [("robot", "truck")]
    assert (family.view.table.players, family.view.table.rules) == ({"red": "Mina", "blue": "Dad"}, ())
    assert (family.evening.stage, family.view.turn) == ("play", "red")


def test_just_start_takes_the_default_table_of_the_game_named():
    family = at_the_default_table([6, 1]).say("new_game", option="fury").say("rule", name="heal", option="on")
    assert (family.say("start").view.phase, family.view.table.rules, len(family.army("red"))) == (
        "movement",
        ("heal",),
        5,
    )


def test_a_side_that_names_no_toys_keeps_its_default_army_without_the_clashing_call_sign():
    family = at_the_default_table([6, 1]).say("enlist", name="turtle", option="soldier").say("start")
    assert len(family.army("blue")) == 4
    assert ("soldier", "turtle") not in family.army("blue")


def test_a_name_that_sounds_like_another_gets_a_suggestion():
    family = at_the_default_table().say("enlist", name="bunny").say("enlist", name="buddy", side="red")
    family.say("enlist", name="bunnie")
    assert family.event("sounds_alike").name == "dolphin"


def test_toys_can_be_changed_removed_and_undone_and_bad_armies_are_refused():
    family = at_the_default_table().say("enlist", name="owl").say("enlist", name="owl", option="scout")
    assert family.say("enlist", name="pig", option="scout").refusal == "two_specialists"
    assert family.say("enlist", name="pig", option="axe").refusal == "not_in_this_game"
    assert family.say("remove", target="red.scout").say("start").refusal == "needs_fighter"
    assert family.say("undo").army("red") == [("scout", "owl")]


def test_an_action_ends_the_set_up_and_set_up_words_then_change_nothing():
    family = at_the_default_table().say("enlist", name="owl").say("move", FROG)
    assert (family.evening.stage, family.view.active) == ("play", FROG)
    assert family.say("enlist", name="pig").refusal == "game_running"


def test_same_as_yesterday_takes_the_last_table():
    assert at_the_default_table().say("same_as_before").refusal == "no_earlier_table"
    yesterday = Family([6], rules=["free-counter"]).say("shoot", CAT, FROG)
    today = at_the_default_table([1, 2]).say("same_as_before")
    assert (today.view.table, today.out) == (yesterday.view.table, set())


def test_each_rule_is_explained_once_and_none_after_the_first_game():
    def tips(teacher, family):
        return [event.detail for event in teacher.with_tips(family.events, "skirmish") if event.kind == "tip"]

    family = Family([1, 1, 4, 4])
    assert tips(Teacher(), family.say("shoot", CAT, FROG)) == ["sight", "shot", "save"]
    assert tips(Teacher(), family.say("shoot", CAT, FROG)) == []
    assert tips(Teacher(), family.say("stop").say("yes")) == []
    assert tips(Teacher(), family.say("yes").say("shoot", CAT, FROG)) == []


def test_help_on_the_default_table_also_says_how_to_play_on_it():
    family = at_the_default_table().say("help")
    assert (family.kinds, family.event("try_saying").actor) == (["help", "try_saying"], SNIPER)
    assert family.say("new_game").say("help").kinds == ["help", "asked"]


def after_the_set_up(name="skirmish", dice=(2, 5)):
    """The dice are just those of one roll-off, so a second one would be an error."""
    family = at_the_default_table(dice).say("new_game", option=name).say("done")
    for army in (("owl", "pig"), ("cow", "bat")):
        family.say_all(*(Enlist(name=toy) for toy in army), Done())
    return family


def test_a_toy_keeps_its_place_and_role_when_it_is_renamed_or_replaced():
    family = at_the_default_table().say("enlist", name="owl", option="scout").say("enlist", name="pig")
    assert family.say("rename", target="red.scout", name="Hoot").event("enlisted").detail == "renamed"
    assert family.say("enlist", target="red.scout", name="fox").event("dismissed").name == "Hoot"
    assert family.say("name", name="fox").army("red") == [("scout", "fox"), ("soldier", "pig")]
    assert family.say("rename", target="red.scout", name="pig").refusal == "name_taken"


def test_two_roles_are_unfair_and_an_unknown_one_makes_a_plain_toy():
    family = at_the_default_table().say("enlist", name="owl", option="other")
    assert family.event("enlisted").detail == "other_role"
    assert family.say("enlist", name="owl", option="sniper+robot").refusal == "two_roles"
    assert family.army("red") == [("soldier", "owl")]


def test_an_afterthought_about_red_leaves_the_question_with_blue():
    family = at_the_default_table().say("enlist", name="owl").say("done").say("enlist", name="pig", side="red")
    assert family.say("name", name="cow").army("blue") == [("soldier", "cow")]


@pytest.mark.parametrize("name", ["skirmish", "fury"])
def test_until_somebody_acts_the_armies_can_change_and_the_roll_off_stands(name):
    family = after_the_set_up(name)
    first = family.view.turn
    family.say("enlist", name="yak", side="red").say("remove", target=family.view.standing("blue")[0])
    assert [toy for side in SIDES for _, toy in family.army(side)] == ["owl", "pig", "yak", "bat"]
    assert (family.evening.stage, family.view.turn) == ("play", first)
    assert family.say("remove", target=family.view.standing("blue")[0]).refusal == "needs_fighter"
    assert family.say("start", side=other(first)).view.turn == other(first)
    assert family.say("undo").view.turn == first
    family.say("move", family.view.standing(first)[0])
    assert family.say("enlist", name="elk").refusal == "game_running"
    assert family.say("start", side=other(first)).refusal == "game_running"


def test_unequal_sides_get_a_remark_in_a_game_without_points():
    family = at_the_default_table([2, 5]).say("new_game", option="fury").say("enlist", name="owl").say("start")
    assert (family.event("remark").side, family.event("remark").detail) == ("blue", "unequal_figures")


def test_a_name_that_is_a_command_is_warned_about():
    assert at_the_default_table().say("enlist", name="Undo").event("command_word").target == "red.soldier1"
    assert not at_the_default_table().say("enlist", name="owl").event("command_word")
    assert Family(red="soldier:Pause,soldier:cat").event("command_word").target == "red.soldier1"
