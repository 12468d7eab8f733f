import pytest

from tests.rules.bench import fury


def at(phase, *table, side="red"):
    return fury(*table).do("go_to", side=side, option=phase)


def test_fighters_and_vehicles_start_whole():
    bench = fury("pistol+knife,tank,tank", "axe,cybertank")
    assert [bench[u].health for u in ("r1", "r.tank", "r.tank2", "b.cybertank")] == [2, 8, 8, 12]
    assert bench["r1"].weapons == ("pistol", "knife")


def test_the_higher_roll_is_player_one_for_the_whole_game():
    bench = fury(first=None, dice=[4, 4, 1, 2])
    assert bench.step == (1, "blue", "movement")
    assert bench.do("next_round").step == (2, "blue", "movement")


def test_a_side_loses_with_its_last_fighter_whatever_its_vehicles():
    assert at("melee", "axe,tank", "axe,tank").do("ram", "r.tank", "b1").view.winner == "red"


def test_a_round_has_ten_steps_and_next_ends_each():
    bench = fury()
    steps = [bench.step[1:]] + [bench.do("pass").step[1:] for _ in range(9)]
    phases = ["movement", "shooting", "tank_movement", "tank_shooting", "melee"]
    assert steps == [(side, phase) for phase in phases for side in ("red", "blue")]
    assert bench.do("pass").kinds == ["round", "step"]


def test_losses_count_at_once():
    assert at("tank_shooting").do("shoot", "r.tank", "b1", dice=[5]).refused("strike", "b1", "r1") == "actor_out"


@pytest.mark.parametrize(("who", "phase"), [("r1", "movement"), ("r.tank", "tank_movement")])
def test_a_move_is_three_or_rolled_and_made_once(who, phase):
    table = ("rifle,axe,tank,cybertank", "axe")
    assert at(phase, *table).do("move", who).event("moved").value == 3
    bench = at(phase, *table).do("move", who, option="rolled", dice=[5])
    assert bench.event("moved").value == 5
    assert bench.refused("move", who) == "already_moved"


@pytest.mark.parametrize(
    ("gun", "reach", "least"), [("pistol", 5, 5), ("carbine", 7, 4), ("rifle", 10, 5), ("machinegun", 5, 3)]
)
def test_die_and_power_of_six_do_one_damage_with_no_save(gun, reach, least):
    assert fury(gun)["r1"].range == reach
    assert fury(gun).do("shoot", "r1", "b1", dice=[least - 1])["b1"].health == 2
    assert fury(gun).do("shoot", "r1", "b1", dice=[least, 1])["b1"].health == 1


def test_shots_that_are_refused():
    bench = fury("rifle,pistol,axe,tank")
    assert bench.refused("shoot", "r3", "b1") == "no_gun"
    assert bench.refused("shoot", "r1", "b.cybertank") == "shot_at_vehicle"
    assert bench.refused("shoot", "r1", "r2") == "friendly_target"
    assert bench.refused("ram", "r1", "b1") == "only_vehicles"
    assert bench.refused("throw", "r.tank", "b1") == "only_fighters"
    assert bench.refused("throw", "r3", "b1") == bench.refused("heal", "r1", "r2") == "rule_off"
    assert bench.do("shoot", "r1", "b1", dice=[1]).refused("shoot", "r1", "b1") == "already_shot"


def test_a_virtual_shot_hits_on_five_puts_a_fighter_out_and_does_one_to_a_vehicle():
    assert at("tank_shooting")["r.tank"].range == 5
    assert at("tank_shooting").do("shoot", "r.tank", "b1", dice=[4])["b1"].health == 2
    assert not at("tank_shooting").do("shoot", "r.tank", "b1", dice=[5])["b1"].alive
    assert at("tank_shooting").do("shoot", "r.tank", "b.cybertank", dice=[6])["b.cybertank"].health == 11


@pytest.mark.parametrize(("answer", "alive"), [("yes", False), ("no", True)])
def test_a_real_shot_asks_whether_it_hit(answer, alive):
    bench = at("tank_shooting").do("shoot", "r.tank", "b1", option="real")
    assert bench.asked == "real_hit"
    assert bench.do("dispute", dice=[1, 2]).asked == "real_hit"
    assert bench.do(answer)["b1"].alive == alive


def test_a_tank_has_two_shots_and_a_cybertank_one():
    bench = at("tank_shooting")
    assert bench.do("shoot", "r.tank", "b1", dice=[1]).step == (1, "red", "tank_shooting")
    assert bench.do("shoot", "r.tank", "b1", dice=[1]).step == (1, "blue", "tank_shooting")
    assert bench.do("shoot", "b.cybertank", "r1", dice=[1]).step == (1, "red", "melee")


@pytest.mark.parametrize(
    ("weapon", "power"), [("knife", 1), ("sword", 2), ("axe", 2), ("hammer", 3), ("machinegun", 0), ("fighter", 0),
                          ("machinegun+knife", 1)],
)  # fmt: skip
def test_melee_goes_to_the_attacker_on_a_tie_and_the_defender_does_no_harm(weapon, power):
    assert at("melee", weapon, "rifle").do("strike", "r1", "b1", dice=[1, 1 + power, 1])["b1"].health == 1
    bench = at("melee", weapon, "rifle").do("strike", "r1", "b1", dice=[1, 2 + power])
    assert (bench["r1"].health, bench["b1"].health) == (2, 2)


def test_the_defender_adds_its_weapon_and_a_fighter_strikes_once():
    bench = at("melee").do("strike", "r1", "b2", dice=[3, 2])
    assert bench["b2"].health == 2
    assert bench.refused("strike", "r1", "b2") == "already_struck"
    assert bench.refused("strike", "r2", "b.cybertank") == "strike_at_vehicle"


def test_a_rammed_fighter_is_out_with_no_roll_and_no_harm_and_a_vehicle_rams_once():
    bench = at("melee").do("ram", "r.tank", "b1")
    assert (bench["b1"].alive, bench["r.tank"].health) == (False, 8)
    assert bench.refused("ram", "r.tank", "b2") == "already_struck"


@pytest.mark.parametrize(("die", "left"), [(1, 11), (2, 11), (3, 10), (4, 10), (5, 9), (6, 9)])
def test_a_rammed_vehicle_takes_up_to_three_and_the_rammer_one(die, left):
    bench = at("melee").do("ram", "r.tank", "b.cybertank", dice=[die])
    assert (bench["b.cybertank"].health, bench["r.tank"].health) == (left, 7)


def test_a_ram_can_wreck_both_vehicles():
    bench = at("melee").do("set_health", target="r.tank", value=1).do("set_health", target="b.cybertank", value=2)
    bench.do("ram", "r.tank", "b.cybertank", dice=[6])
    assert (bench["r.tank"].alive, bench["b.cybertank"].health, bench.view.over) == (False, 0, False)


@pytest.mark.parametrize(
    ("die", "wound", "barred"),
    [(1, "move", ("move", "b1")), (2, "move", ("move", "b1")), (3, "melee", ("strike", "b1", "r1")),
     (4, "melee", ("strike", "b1", "r1")), (5, "shoot", ("shoot", "b1", "r1")), (6, "shoot", ("shoot", "b1", "r1"))],
)  # fmt: skip
def test_a_survivor_rolls_a_wound_that_lasts(die, wound, barred):
    bench = fury().do("shoot", "r1", "b1", dice=[6, die]).do("next_round")
    assert bench["b1"].wounds == (wound,)
    assert bench.refused(*barred) == f"wound_{wound}"


def test_a_fighter_with_the_melee_wound_still_defends():
    bench = fury().do("shoot", "r1", "b2", dice=[6, 3]).do("go_to", side="red", option="melee")
    assert "parried" in bench.do("strike", "r1", "b2", dice=[2, 1]).kinds


def test_a_step_ends_by_itself_and_empty_steps_are_passed_over():
    bench = fury("rifle,axe", "axe").do("move", "r1")
    assert bench.do("move", "r2").step == (1, "blue", "movement")
    assert bench.do("shoot", "r1", "b1", dice=[1]).step == (1, "red", "melee")
    assert bench.event("step").units == ("red.fighter1", "red.fighter2")


def test_go_to_and_next_round_never_ask():
    bench = fury().do("go_to", side="blue", option="shooting")
    assert (bench.step, bench.asked) == ((1, "blue", "shooting"), None)
    assert bench.do("go_to", side="blue", option="shooting").step == (1, "blue", "shooting")
    assert bench.do("go_to", side="red", option="shooting").step == (2, "red", "shooting")
    assert bench.do("next_round").step == (3, "red", "movement")


def test_a_command_of_another_step_jumps_silently_over_moves_and_melee():
    bench = at("melee", "rifle,rifle", "axe").do("shoot", "r1", "b1", dice=[1])
    assert (bench.step, bench.asked) == ((2, "red", "shooting"), None)


def test_a_command_that_would_be_refused_there_leaves_play_where_it_is():
    bench = fury()
    assert bench.refused("shoot", "b2", "r1") == "no_gun"
    assert bench.step == (1, "red", "movement")


def test_a_jump_over_somebodys_shot_asks_first():
    bench = fury().do("shoot", "b1", "r1")
    assert (bench.asked, bench.event("asked").units) == ("skip_shots", ("red.fighter1",))
    assert bench.step == (1, "red", "movement")
    assert bench.agree(dice=[1]).step == (1, "red", "tank_movement")


def test_a_family_that_only_says_its_attacks_gets_through_a_game():
    bench = fury("rifle", "pistol")
    bench.do("attack", "r1", "b1", dice=[6, 1]).do("attack", "b1", "r1", dice=[1]).do("shoot", "r1", "b1", dice=[6])
    assert bench.view.winner == "red"


def test_a_vague_attack_is_whatever_the_unit_can_do_now():
    assert at("shooting").do("attack", "r1", "b1", dice=[1]).kinds[0] == "shot"
    assert at("melee").do("attack", "r1", "b1", dice=[1, 6]).kinds[0] == "strike"
    assert at("melee").do("attack", "r.tank", "b1").kinds[0] == "ram"


def test_a_draw_is_offered_once_when_nobody_can_ever_attack():
    bench = at("melee", "axe", "axe").do("strike", "r1", "b1", dice=[6, 1, 3])
    assert not bench.asked
    assert bench.do("strike", "b1", "r1", dice=[6, 1, 3], allowed=True).asked == "draw"
    offer = bench.outcome.offer[1]
    assert not bench.do("pass").asked
    assert (bench.attempt(offer).view.over, bench.view.winner) == (True, None)


def test_a_game_stopped_early_goes_to_the_healthier_fighters():
    assert fury().do("shoot", "r1", "b1", dice=[6, 1]).do("stop").view.winner == "red"
