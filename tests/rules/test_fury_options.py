import pytest

from tests.rules.bench import fury

RED, BLUE = "rifle,pistol+axe,knife,tank", "pistol,sword,hammer,cybertank"


def playing(*rules, red=RED, blue=BLUE):
    return fury(red, blue, *rules)


def melee(bench, side="red"):
    return bench.do("go_to", side=side, option="melee")


def with_a_wounded_blue(*rules):
    return playing("heal", *rules).do("shoot", "r1", "b1", dice=[6, 5]).do("pass")


def test_healing_gives_one_health_and_clears_wounds_in_the_shooting_or_melee_step():
    for bench in (with_a_wounded_blue(), melee(with_a_wounded_blue(), "blue")):
        step = bench.step
        assert (bench.do("heal", "b2", "b1")["b1"].health, bench["b1"].wounds, bench.step) == (2, (), step)


def test_healing_keeps_a_step_open_and_a_barred_action_names_the_healers():
    bench = with_a_wounded_blue()
    assert (bench.step, bench.view.able) == ((1, "blue", "shooting"), ("blue.fighter2", "blue.fighter3"))
    assert bench.refused("shoot", "b1", "r1") == "wound_shoot"
    assert bench.outcome.refusal.units == ("blue.fighter2", "blue.fighter3")


def test_who_cannot_heal_or_be_healed():
    bench = with_a_wounded_blue().do("set_health", target="b3", value=1)
    assert bench.refused("heal", "b1", "b1") == "heal_self"
    assert bench.refused("heal", "b2", "r1") == "heal_enemy"
    assert bench.refused("heal", "b1", "b2") == "not_hurt"
    assert bench.refused("heal", "b3", "b1") == "healer_hurt"
    assert bench.refused("heal", "b2", "b.cybertank") == "not_immobile"
    assert melee(bench.do("heal", "b2", "b1"), "blue").refused("heal", "b2", "b3") == "already_healed"


def test_a_fighter_heals_or_attacks_in_a_round_but_not_both():
    healer = melee(with_a_wounded_blue().do("heal", "b2", "b1"), "blue")
    assert healer.refused("strike", "b2", "r1") == "healed_this_round"
    attacker = melee(with_a_wounded_blue(), "blue").do("strike", "b2", "r1", dice=[1, 6])
    assert attacker.refused("heal", "b2", "b1") == "attacked_this_round"


def test_even_a_hurt_fighter_can_repair():
    bench = melee(with_a_wounded_blue("fists")).do("strike", "r3", "b.cybertank", dice=[1]).do("pass")
    assert not bench.do("heal", "b1", "b.cybertank")["b.cybertank"].immobile


@pytest.mark.parametrize(("die", "left"), [(4, 12), (5, 11)])
def test_fists_immobilise_and_do_one_on_a_five_with_no_weapon_power(die, left):
    bench = melee(playing("fists")).do("strike", "r2", "b.cybertank", dice=[die])
    assert (bench["b.cybertank"].immobile, bench["b.cybertank"].health) == (True, left)
    assert bench.refused("strike", "r2", "b1") == "already_struck"


def test_fists_cost_the_hand_weapon_first_then_the_gun_and_work_on_an_immobilised_vehicle():
    bench = playing("fists")
    for left in (("pistol",), ()):
        assert melee(bench).do("strike", "r2", "b.cybertank", dice=[1])["r2"].weapons == left
        bench.do("next_round")
    assert bench.refused("strike", "r2", "b.cybertank") == "no_weapon"


def test_the_melee_wound_bars_fists():
    assert playing("fists").do("shoot", "r1", "b2", dice=[6, 3]).refused("strike", "b2", "r.tank") == "wound_melee"


def test_an_immobilised_vehicle_still_shoots_but_neither_moves_nor_rams():
    bench = melee(playing("fists")).do("strike", "r3", "b.cybertank", dice=[1])
    assert bench.refused("move", "b.cybertank") == bench.refused("ram", "b.cybertank", "r1") == "immobile"
    assert (
        not bench.do("go_to", side="blue", option="tank_shooting")
        .do("shoot", "b.cybertank", "r1", dice=[6])["r1"]
        .alive
    )


@pytest.mark.parametrize("die", range(1, 7))
def test_a_scratch_saves_from_a_real_shot_on_one_or_six(die):
    bench = playing("scratch").do("go_to", side="red", option="tank_shooting")
    assert bench.do("shoot", "r.tank", "b1", option="real").do("yes", dice=[die])["b1"].health == 2 * (die in (1, 6))
    assert not bench.do("shoot", "r.tank", "b2", dice=[6])["b2"].alive


def last_stand(*rules):
    return playing("last-stand", *rules, red="pistol+axe,knife").do("remove", target="r2")


def test_the_last_fighter_gains_two_health_at_once():
    bench = playing("last-stand", blue="axe,axe,tank").do("shoot", "r1", "b1", dice=[6, 1])
    melee(bench).do("ram", "r.tank", "b2")
    assert (bench["b1"].health, bench["b1"].max_health, bench.event("last_stand").left) == (3, 4, 3)
    assert playing("last-stand", red="axe")["r1"].health == 4


def test_the_last_fighter_adds_two_dice():
    assert last_stand().do("move", "r1", option="rolled", dice=[5, 6]).event("moved").value == 11
    assert last_stand().do("shoot", "r1", "b1", dice=[2, 3, 1])["b1"].health == 1
    assert melee(last_stand()).do("strike", "r1", "b1", dice=[2, 2, 6, 1])["b1"].health == 1
    assert melee(last_stand(), "blue").do("strike", "b1", "r1", dice=[6, 2, 3])["r1"].health == 4
    assert melee(last_stand("fists")).do("strike", "r1", "b.cybertank", dice=[2, 3])["b.cybertank"].health == 11
    thrown = last_stand("throw").do("throw", "r1", "b1", dice=[4, 4])
    assert thrown.event("asked").value == 8
    assert thrown.do("yes", dice=[1, 1]).event("rolled").value == 4


def test_the_last_fighter_rolls_one_die_for_wounds_which_add_up_and_for_a_scratch():
    bench = melee(last_stand("scratch"), "blue")
    bench.do("strike", "b2", "r1", dice=[6, 1, 1, 6]).do("strike", "b3", "r1", dice=[6, 1, 1, 1])
    assert bench["r1"].wounds == ("move", "shoot")
    bench.do("go_to", side="blue", option="tank_shooting").do("shoot", "b.cybertank", "r1", option="real")
    assert bench.do("yes", dice=[6])["r1"].alive


def test_shells_and_rams_still_put_the_last_fighter_out():
    assert melee(last_stand(), "blue").do("ram", "b.cybertank", "r1").view.winner == "blue"
    shelled = last_stand().do("go_to", side="blue", option="tank_shooting").do("shoot", "b.cybertank", "r1", dice=[5])
    assert shelled.view.winner == "blue"


def test_a_revived_friend_ends_the_last_stand():
    bench = last_stand().do("revive", target="r2")
    assert (bench["r1"].health, bench["r1"].max_health) == (2, 2)


def test_momentum_adds_two_in_the_next_round_only():
    def drive(bench, **how):
        bench.do("next_round").do("go_to", side="red", option="tank_movement")
        return bench.do("move", "r.tank", **how).event("moved").value

    bench = playing("momentum")
    moves = [
        drive(bench, option="straight"),
        drive(bench, option="rolled_straight", dice=[6]),
        drive(bench),
        drive(bench),
    ]
    assert moves == [3, 8, 5, 3]
    without = playing()
    assert [drive(without, option="straight"), drive(without)] == [3, 3]


@pytest.mark.parametrize(("answer", "dice", "alive"), [("yes", [1], False), ("no", [], True)])
def test_a_throw_takes_the_shot_asks_whether_it_reached_and_loses_the_weapon(answer, dice, alive):
    bench = playing("throw").do("throw", "r2", "b1", dice=[4])
    assert (bench.asked, bench.event("asked").value) == ("throw_reached", 4)
    assert (bench.do(answer, dice=dice)["b1"].alive, bench["r2"].weapons) == (alive, ("pistol",))
    assert bench.refused("shoot", "r2", "b2") == "already_shot"


def test_a_throw_does_die_and_power_and_a_survivor_rolls_one_wound():
    bench = playing("throw", "last-stand", blue="axe").do("throw", "r3", "b1", dice=[4]).do("yes", dice=[2, 6])
    assert (bench["b1"].health, bench["b1"].wounds) == (1, ("shoot",))


def test_throws_that_are_refused():
    bench = playing("throw").do("shoot", "r1", "b2", dice=[6, 5])
    assert bench.refused("throw", "b1", "r1") == "no_hand_weapon"
    assert bench.refused("throw", "b3", "r.tank") == "throw_at_vehicle"
    assert bench.refused("throw", "b2", "r1") == "wound_shoot"
