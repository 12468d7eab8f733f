from fractions import Fraction
from itertools import chain, product, repeat

import pytest

from gamemaster.house.armies import read_table
from gamemaster.rules import game, muster
from gamemaster.rules.catalogue import GAMES
from gamemaster.rules.commands import Shoot
from gamemaster.rules.state import Attempt
from tests.rules.bench import SOLDIERS, skirmish


def ready(red, blue=SOLDIERS, *rules):
    return skirmish(f"soldier,soldier,{red}", blue, "ready", *rules)


def take_turn(bench, who):
    return bench.do("move", who).do("move", who)


def test_the_higher_roll_lays_the_terrain_and_the_lower_starts_after_ties():
    bench = skirmish(first=None, dice=[3, 3, 5, 2])
    assert bench.kinds == ["roll_tie", "roll_off", "turn"]
    assert (bench.event("roll_off").side, bench.view.turn) == ("red", "blue")


def test_unequal_points_and_too_few_soldiers_get_a_remark():
    def remarks(red, blue):
        return [
            (e.detail, e.side, e.value)
            for e in muster.remarks(GAMES["skirmish"].roster, read_table("skirmish", red, blue, "en"))
        ]

    assert remarks(SOLDIERS, SOLDIERS) == remarks("soldier", "soldier") == []
    assert remarks(SOLDIERS, SOLDIERS + ",robot") == [("unequal_points", "blue", 3)]
    assert remarks("soldier,sniper", SOLDIERS) == [("few_soldiers", "red", None)]


@pytest.mark.parametrize(
    ("kind", "points", "move", "reach"),
    [("soldier", 1, 1, 2), ("sniper", 2, 1, 3), ("scout", 2, 2, 2), ("armoured", 2, 1, 2), ("gunner", 2, 1, 2),
     ("bazooka", 2, 1, 2), ("robot", 3, 1, 2)],
)  # fmt: skip
def test_the_numbers_of_each_kind(kind, points, move, reach):
    bench, who = skirmish(kind), "r1" if kind == "soldier" else f"r.{kind}"
    assert (bench.view.points["red"], bench[who].range) == (points, reach)
    assert bench.do("move", who).event("moved").value == move


def test_one_figure_takes_two_actions_and_sides_alternate():
    bench = skirmish().do("move", "r1")
    assert (bench.view.turn, bench.view.actions_left) == ("red", 1)
    assert bench.do("shoot", "r1", "b1", dice=[1]).view.turn == "blue"


def test_end_turn_ends_it_and_the_same_soldier_may_go_every_turn():
    bench = skirmish().do("move", "r1").do("pass").do("pass").do("move", "r1")
    assert bench.view.active == "red.soldier1"


def test_refusals_name_who_can_go():
    bench = skirmish().do("shoot", "r1", "b1", dice=[6])
    assert bench.refused("move", "r2") == "other_figure_acting"
    assert bench.outcome.refusal.units == ("red.soldier1",)
    assert bench.refused("shoot", "r1", "b1") == "target_out"
    assert bench.refused("shoot", "r1", "r2") == "friendly_target"
    assert bench.do("pass").refused("move", "b1") == "actor_out"


def test_the_other_side_is_refused_before_the_first_action_and_asked_about_after_it():
    bench = skirmish()
    assert bench.refused("shoot", "b1", "r1") == "not_your_turn"
    assert bench.do("move", "r1").do("shoot", "b1", "r1").asked == "end_turn"
    assert bench.view.turn == "red"
    assert not bench.agree(dice=[6])["r1"].alive
    assert (bench.view.turn, bench.view.actions_left) == ("blue", 1)


def test_nobody_is_asked_to_end_a_turn_for_a_command_that_would_be_refused():
    assert skirmish(blue="soldier,robot").do("move", "r1").refused("move", "b.robot") == "waiting"


@pytest.mark.parametrize(
    ("dice", "told"),
    [([1], ["miss"]), ([3], ["miss"]), ([6], ["headshot", "out"]), ([4, 1], ["hit", "out"]), ([5, 3], ["hit", "out"]),
     ([4, 4], ["hit", "blocked"]), ([5, 5], ["hit", "blocked"]), ([4, 6, 2], ["hit", "dodged", "shot", "miss"])],
)  # fmt: skip
def test_a_shot(dice, told):
    assert skirmish().do("shoot", "r1", "b1", dice=dice).kinds == ["shot", *told, "action_left"]


def test_the_target_rolls_with_no_bonus():
    assert not skirmish(blue="bazooka,soldier").do("shoot", "r1", "b.bazooka", dice=[4, 3])["b.bazooka"].alive


@pytest.mark.parametrize(
    ("shooter", "target", "dice", "last"),
    [("soldier", "robot", [3], "miss"), ("soldier", "robot", [6, 4], "miss"),
     ("soldier", "robot", [4, 6, 4], "blocked"),
     ("robot", "robot", [2, 5], "out"), ("soldier", "armoured", [6, 3], "miss"), ("soldier", "armoured", [4, 6], "out"),
     ("bazooka", "armoured", [3, 4], "blocked"), ("bazooka", "armoured", [5, 3, 5], "blocked")],
)  # fmt: skip
def test_rerolls(shooter, target, dice, last):
    bench = skirmish(shooter, f"{target},soldier")
    bench.do("shoot", "r1" if shooter == "soldier" else f"r.{shooter}", f"b.{target}", dice=dice)
    assert bench.kinds[-2] == last


def test_nothing_is_final_before_the_reroll():
    assert skirmish(blue="armoured").do("shoot", "r1", "b.armoured", dice=[6, 1]).kinds[:3] == [
        "shot",
        "reroll",
        "miss",
    ]


def test_a_counter_shot_can_be_countered_and_uses_no_action():
    bench = skirmish().do("shoot", "r1", "b1", dice=[4, 6, 4, 6, 6])
    assert not bench["b1"].alive
    assert (bench.view.turn, bench.view.actions_left) == ("red", 1)


def test_the_turn_ends_when_its_figure_is_out():
    assert skirmish().do("shoot", "r1", "b1", dice=[4, 6, 6]).view.turn == "blue"


def test_a_counter_shot_neither_obeys_nor_resets_the_wait_and_is_one_shot_for_a_gunner():
    bench = skirmish(blue="soldier,soldier,gunner").do("pass")
    take_turn(bench, "b1").do("shoot", "r1", "b.gunner", dice=[4, 6, 1])
    assert bench.kinds.count("shot") == 2
    assert bench["b.gunner"].waited == 1


@pytest.mark.parametrize(("answer", "dice", "alive"), [("yes", [6], False), ("no", [], True)])
def test_a_dodged_sniper_is_asked_about(answer, dice, alive):
    bench = ready("sniper").do("shoot", "r.sniper", "b1", dice=[4, 6])
    assert bench.asked == "sniper_close"
    assert bench.refused("move", "r.sniper") == "answer_first"
    assert bench.do(answer, dice=dice)["r.sniper"].alive == alive
    assert "dodged" not in bench.kinds


def test_no_question_when_a_sniper_dodges_or_a_snipers_counter_shot_is_dodged():
    assert not ready("sniper", "sniper").do("shoot", "r.sniper", "b.sniper", dice=[4, 6, 1]).asked
    assert not skirmish(blue="sniper").do("shoot", "r1", "b.sniper", dice=[4, 6, 4, 6, 1]).asked


def test_a_gunner_fires_twice_an_action():
    assert ready("gunner").do("shoot", "r.gunner", "b1", dice=[1, 2]).view.actions_left == 1


@pytest.mark.parametrize("dice", [[4, 4], [6], [4, 6, 4, 6, 6]])
def test_a_gunner_keeps_a_shot_in_hand_that_costs_no_action(dice):
    bench = ready("gunner").do("shoot", "r.gunner", "b1", dice=dice)
    assert bench.view.shot_in_hand
    bench.do("shoot", "r.gunner", "b2", dice=[1])
    assert (bench.view.shot_in_hand, bench.view.actions_left) == (False, 1)


def test_a_move_or_end_turn_drops_the_shot_in_hand():
    for command in (("move", "r.gunner"), ("pass",)):
        view = ready("gunner").do("shoot", "r.gunner", "b1", dice=[6]).do(*command).view
        assert (view.turn, view.shot_in_hand) == ("blue", False)


def test_a_shot_in_hand_keeps_the_turn_open_after_the_second_action():
    bench = ready("gunner").do("move", "r.gunner").do("shoot", "r.gunner", "b1", dice=[6])
    assert bench.view.turn == "red"
    assert bench.refused("move", "r.gunner") == "no_action_left"
    assert bench.do("shoot", "r.gunner", "b2", dice=[1]).view.turn == "blue"


def test_a_specialist_waits_two_soldiers_turns_is_announced_and_waits_again():
    bench = skirmish(SOLDIERS + ",sniper")
    assert bench.refused("shoot", "r.sniper", "b1") == "waiting"
    assert (bench.outcome.refusal.value, len(bench.outcome.refusal.units)) == (2, 3)
    assert take_turn(bench, "r1").do("pass").refused("move", "r.sniper") == "waiting"
    assert take_turn(bench, "r1").do("pass").event("ready").actor == "red.sniper"
    assert take_turn(bench, "r.sniper").do("pass").refused("move", "r.sniper") == "waiting"


def test_with_one_soldier_left_the_wait_is_one():
    assert take_turn(skirmish("soldier,sniper"), "r1").do("pass")["r.sniper"].can_act


def test_a_turn_with_no_action_counts_for_nobody():
    assert skirmish("soldier,sniper").do("pass").do("pass").refused("move", "r.sniper") == "waiting"
    bench = take_turn(skirmish("scout,sniper"), "r.sniper").do("pass").do("pass").do("pass")
    assert bench.refused("move", "r.sniper") == "twice_running"


def test_with_no_soldier_specialists_alternate_until_one_is_last():
    bench = take_turn(skirmish("scout,sniper"), "r.sniper").do("pass")
    assert bench.view.able == ("red.scout",)
    take_turn(bench, "r.scout").do("shoot", "b1", "r.sniper", dice=[6]).do("pass")
    assert bench.view.able == ("red.scout",)


def test_the_last_side_with_a_figure_wins():
    bench = skirmish(blue="soldier").do("shoot", "r1", "b1", dice=[6])
    assert (bench.view.winner, bench.kinds[-1]) == ("red", "won")
    assert bench.refused("move", "r1") == "game_over"


def test_a_game_stopped_early_goes_to_the_side_with_more_points():
    assert skirmish(blue="robot,soldier").do("stop").view.winner == "blue"
    assert skirmish().do("stop").kinds == ["drawn"]


def test_a_free_counter_shot_asks_for_its_target():
    bench = skirmish(SOLDIERS, SOLDIERS, "free-counter").do("shoot", "r1", "b1", dice=[4, 6])
    assert bench.asked == "counter_target"
    assert bench.refused("name", target="b2") == "answer_first"
    assert not bench.do("name", target="r3", dice=[6])["r3"].alive
    assert not skirmish("soldier", SOLDIERS, "free-counter").do("shoot", "r1", "b1", dice=[4, 6, 1]).asked


def test_a_dispute_goes_to_the_higher_roll_and_changes_nothing_else():
    bench = skirmish()
    before = bench.state
    assert bench.do("dispute", dice=[2, 2, 1, 4]).event("roll_off").side == "blue"
    assert bench.state == before


@pytest.mark.parametrize(
    ("shooter", "odds"),
    [("soldier", ["1/3", "1/6", "1/12"]), ("bazooka", ["1/2", "1/3", "2/9"]), ("robot", ["2/3", "1/2", "5/12"])],
)
def test_the_table_of_odds_by_enumeration(shooter, odds):
    for kind, expected in zip(("soldier", "armoured", "robot"), odds, strict=True):
        state = skirmish(shooter, kind).state
        actor, target = (figure.id for figure in state.table.figures)
        outs = 0
        # One shot takes at most three dice. Ones after them end any chain of counter-shots.
        for dice in product(range(1, 7), repeat=3):
            roller = chain(dice, repeat(1)).__next__
            events = game.play(state, Attempt(Shoot(actor, target)), roller).events
            outs += next(e.kind for e in events if e.kind in ("miss", "out", "blocked", "dodged")) == "out"
        assert Fraction(outs, 216) == Fraction(expected)
