from tests.session.family import CAT, DOG, DUCK, FROG, ROBOT, SNIPER, Family


def test_undo_and_redo_go_to_any_depth_across_turns_and_out_of_a_finished_game():
    family = Family([6, 1, 6], blue="soldier,soldier")
    states = [family.evening.state]
    for command in [("shoot", CAT, FROG), ("pass",), ("shoot", DUCK, CAT), ("pass",), ("shoot", DOG, DUCK)]:
        states.append(family.say(*command).evening.state)
    assert family.view.winner == "red"
    assert family.say("undo").event("undone").units == (DUCK,)
    assert [family.say("undo").evening.state for _ in range(4)] == states[3::-1]
    assert family.say("undo").refusal == "nothing_to_undo"
    assert [family.say("redo").evening.state for _ in range(5)] == states[1:]
    assert family.say("redo").refusal == "nothing_to_redo"


def test_undo_takes_back_a_whole_shot_with_its_real_dice():
    family = Family(real=("red", "blue")).say("shoot", CAT, FROG).say("roll", value=4).say("undo")
    assert (family.asked, family.view.active) == (None, None)
    assert family.say("redo").event("asked").name == "save"


def test_a_new_action_ends_redo():
    assert Family().say("move", CAT).say("undo").say("move", DOG).say("redo").refusal == "nothing_to_redo"


def test_a_corrected_target_or_shooter_keeps_the_dice():
    family = Family([4, 2]).say("shoot", CAT, FROG).say("correct", target=DUCK)
    assert (family.out, family.event("corrected").units) == ({DUCK}, (FROG,))
    assert (family.say("correct", DOG).view.active, family.view.actions_left, family.out) == (DOG, 1, {DUCK})
    assert family.say("undo").out == set()


def test_a_correction_rolls_only_what_is_missing_and_never_rolls_it_twice():
    family = Family([6, 2]).say("shoot", CAT, FROG).say("correct", target=ROBOT)
    assert (family.out, family.dice.left) == (set(), 0)
    assert family.say("correct", target=FROG).out == {FROG}
    assert family.say("correct", target=ROBOT).out == set()


def test_a_correction_reaches_back_over_the_end_of_a_turn():
    family = Family([6]).say("move", CAT).say("shoot", CAT, FROG).say("correct", target=DUCK)
    assert (family.out, family.view.turn) == ({DUCK}, "blue")


def test_a_refused_correction_changes_nothing_and_can_be_allowed():
    family = Family([6]).say("shoot", CAT, FROG).say("correct", SNIPER)
    assert (family.refusal, family.view.active) == ("waiting", CAT)
    assert (family.say("allow").view.active, family.out) == (SNIPER, {FROG})


def test_a_correction_after_a_refusal_mends_the_refused_command():
    family = Family([6, 6]).say("shoot", CAT, FROG).say("shoot", CAT, FROG).say("correct", target=DUCK)
    assert family.out == {FROG, DUCK}


def test_a_misheard_die_is_corrected_but_the_game_masters_own_never():
    family = Family([5], real=("red",)).say("shoot", CAT, FROG).say("roll", value=4)
    assert family.say("correct", value=9).asked == "die_again"
    assert family.say("roll", value=6).out == {FROG}
    assert family.say("correct", value=5).event("blocked")
    assert Family([1]).say("shoot", CAT, FROG).say("correct", value=6).refusal == "nothing_to_correct"


def test_a_correction_in_mid_shot_keeps_the_die_already_rolled():
    family = Family(real=("red", "blue")).say("shoot", CAT, FROG).say("roll", value=4).say("correct", target=DUCK)
    assert family.say("roll", value=1).out == {DUCK}


def test_allow_carries_a_refused_command_out_once():
    family = Family([6]).say("shoot", FROG, CAT).say("allow")
    assert (family.kinds[0], family.out, family.view.turn) == ("allowed", {CAT}, "red")
    assert family.say("allow").refusal == "nothing_to_allow"
    assert family.say("shoot", FROG, DOG).refusal == "not_your_turn"
    assert family.say("undo").out == set()


def test_allow_does_not_outlast_the_next_action_nor_raise_the_fallen():
    assert Family().say("move", SNIPER).say("move", CAT).say("allow").refusal == "nothing_to_allow"
    assert Family([6]).say("shoot", CAT, FROG).say("shoot", CAT, FROG).say("allow").refusal == "cannot_allow"


def test_an_allowed_command_is_still_asked_for_its_missing_part():
    assert Family([6]).say("shoot", SNIPER).say("allow").say("name", target=DUCK).out == {DUCK}


def test_the_parent_takes_out_brings_back_and_hands_over_and_each_can_be_undone():
    family = Family(blue="soldier").say("remove", target=FROG)
    assert family.view.winner == "red"
    assert (family.say("revive", target=FROG).view.over, family.say("hand_over").view.turn) == (False, "blue")
    assert family.say("revive", target=FROG).refusal == "already_standing"
    assert family.say("undo").say("undo").view.winner == "red"


def test_health_is_set_within_its_range():
    family, wolf = Family(name="fury", red="rifle,axe", blue="axe"), "red.fighter1"
    assert family.say("set_health", target=wolf, value=1).view.units[wolf].health == 1
    assert family.say("set_health", target=wolf, value=3).refusal == "bad_health"
    assert family.say("set_health", target=wolf, value=0).out == {wolf}
    assert Family().say("set_health", target=CAT, value=1).refusal == "no_health_here"


def test_head_starts_are_open_and_leave_the_die_as_it_fell():
    family = Family([5]).say("head_start", option="bonus")
    assert family.asked == "side"
    rolled = family.say("choose_side", side="red").say("shoot", CAT, FROG).event("rolled")
    assert (rolled.dice, rolled.bonus, family.out) == ((5,), 1, {FROG})
    assert family.say("head_start", side="blue", option="figure", name="owl").army("blue")[-1] == ("soldier", "owl")
    assert len(family.say("undo").army("blue")) == 3


def test_a_reroll_replaces_only_that_sides_die_and_runs_out():
    family = Family([4, 1, 5]).say("head_start", side="blue", option="rerolls", value=1).say("shoot", CAT, FROG)
    assert (family.say("reroll").out, family.event("rerolled").units) == (set(), (FROG,))
    assert family.say("reroll").refusal == "no_rerolls"
    assert family.say("correct", target=DUCK).view.rerolls == {"blue": 0}


def test_a_correction_does_not_agree_to_end_a_turn():
    family = Family([6]).say("move", CAT).say("shoot", FROG, CAT).say("correct", target=DOG)
    assert (family.asked, family.view.turn, family.out) == ("end_turn", "red", set())
    assert family.say("yes").out == {DOG}


def test_a_correction_does_not_agree_to_skip_shots():
    family = Family([1], name="fury", red="rifle,pistol", blue="pistol,axe")
    family.say("shoot", "blue.fighter1", "red.fighter1").say("correct", target="red.fighter2")
    assert (family.asked, family.view.phase) == ("skip_shots", "movement")
    assert family.say("yes").event("shot").target == "red.fighter2"
