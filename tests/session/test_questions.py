from gamemaster.rules.commands import Move, Shoot
from tests.session.family import CAT, DOG, DUCK, FROG, ROBOT, SNIPER, Family, at_the_default_table

FURY = {"name": "fury", "red": "rifle,pistol", "blue": "pistol,axe"}


def test_only_the_missing_part_is_asked_for_and_one_word_answers_it():
    family = Family([6]).say("shoot")
    assert (family.asked, family.event("asked").units) == ("actor", (CAT, DOG))
    assert family.say("name", target=DOG).asked == "target"
    assert family.say("name", target=DUCK).out == {DUCK}


def test_a_short_sentence_answers_it_too():
    assert Family([6]).say("shoot", CAT).say("shoot", target=FROG).out == {FROG}


def test_the_only_possible_reading_is_not_asked_about():
    assert Family([6], blue="soldier").say("shoot", CAT).view.winner == "red"
    assert Family([6]).say("move", CAT).say("shoot", target=FROG).out == {FROG}


def test_a_badly_heard_part_is_asked_about_even_when_one_choice_is_legal():
    assert Family(blue="soldier").say("shoot", CAT, unsure=("target",)).asked == "target"
    family = Family([6]).say("move", CAT).say("shoot", target=FROG, unsure=("actor",))
    assert family.asked == "actor"
    assert family.say("name", target=CAT).out == {FROG}


def test_a_command_that_no_answer_could_save_is_refused_at_once():
    family = Family().say("shoot", SNIPER)
    assert (family.refusal, family.asked) == ("waiting", None)


def test_a_question_lapses_and_a_late_answer_changes_nothing():
    family = Family().say("shoot", CAT)
    assert family.wait(10).asked == "target"
    assert family.wait(15).asked is None
    assert family.say("name", target=FROG).events == []


def test_a_harmless_question_leaves_the_open_one_open():
    assert Family([6]).say("shoot", CAT).say("status").say("name", target=FROG).out == {FROG}


def test_undo_takes_back_a_half_said_command_and_nothing_else():
    family = Family([6]).say("shoot", CAT, FROG).say("shoot", CAT).say("undo")
    assert (family.asked, family.out) == (None, {FROG})


def test_ending_the_turn_needs_a_yes():
    family = Family([6]).say("move", CAT).say("shoot", FROG, DOG)
    assert family.say("no").view.turn == "red"
    assert family.say("yes").events == []
    assert family.say("shoot", FROG, DOG).say("yes").out == {DOG}


def test_the_same_command_again_agrees_to_skipping_a_shot_and_another_does_not():
    family = Family([1], **FURY).say("shoot", "blue.fighter1", "red.fighter1")
    assert family.say("shoot", "blue.fighter1", "red.fighter2").asked == "skip_shots"
    assert family.say("shoot", "blue.fighter1", "red.fighter2").event("miss")


def test_two_actions_in_one_breath_belong_to_one_figure():
    family = Family([6]).say_all(Move(DOG), Shoot(target=FROG))
    assert (family.out, family.view.turn) == ({FROG}, "blue")


def test_the_second_action_falls_with_the_first_and_never_passes_to_the_other_side():
    assert Family().say_all(Move(SNIPER), Move(CAT)).view.active is None
    family = Family([4, 6, 6], blue="soldier").say_all(Shoot(CAT, FROG), Move())
    assert (family.refusal, family.view.active) == ("actor_out", None)


def test_the_second_action_waits_for_a_real_die():
    family = Family(real=("red",)).say_all(Shoot(CAT, FROG), Move(CAT))
    assert family.say("roll", value=1).view.turn == "blue"


def test_real_dice_are_asked_of_one_side_and_rolled_for_the_other():
    family = Family([2], real=("red",)).say("shoot", CAT, FROG)
    assert (family.asked, family.event("asked").name) == ("die", "shot")
    assert family.say("roll", value=4).out == {FROG}


def test_a_seven_or_a_mumble_is_asked_again_and_you_roll_hands_the_die_over():
    family = Family([6], real=("red",)).say("shoot", CAT, FROG)
    assert family.say("roll", value=7).event("asked").detail == "die_again"
    assert family.say("roll", unsure=("value",)).event("asked").detail == "die_again"
    assert family.say("roll").out == {FROG}


def test_a_number_counts_only_while_a_die_is_awaited():
    assert Family().say("roll", value=6).events == []


def test_real_dice_can_be_switched_by_voice_even_in_mid_shot():
    family = Family([6]).say("real_dice", option="on").say("shoot", CAT, FROG)
    assert family.asked == "die"
    assert family.say("real_dice", option="off").out == {FROG}


def test_why_gives_the_last_ruling_with_its_dice_or_the_last_refusal():
    family = Family([5, 2], real=("red",)).say("shoot", CAT, ROBOT).say("roll", value=6).say("roll", value=1)
    assert [event.dice for event in family.say("why").event("why").about if event.dice] == [(6,), (1,)]
    assert family.say("move", DOG).say("why").event("why").about[0].detail == "other_figure_acting"


def test_a_long_silence_gets_one_reminder():
    family = Family()
    assert [family.wait(seconds).kinds for seconds in (60, 100, 1000)] == [[], ["reminder"], []]


def test_while_paused_only_going_on_is_heard():
    family = Family().say("pause")
    for intent in ("undo", "status", "pass", "stop", "pause"):
        assert family.say(intent).events == []
    assert family.wait(1000).events == []
    assert family.say("resume").kinds == ["resumed", "whose_turn"]


def test_bedtime_ends_the_game_after_equal_turns():
    family = Family([6], blue="soldier,soldier").say("bedtime", value=10).say("shoot", CAT, FROG)
    assert "bedtime_near" in family.wait(601).kinds
    assert not family.say("pass").view.over
    assert family.say("pass").kinds[-3:] == ["won", "ending", "bedtime"]
    assert (family.asked, family.say("yes").events) == (None, [])
    assert (family.say("rematch").refusal, family.view.over) == ("bedtime", True)
    assert family.say("new_game").asked == "game"


def test_bedtime_gives_no_extra_shot_in_a_round_that_will_not_be_played():
    family = Family(**FURY).say("go_to", side="blue", option="melee").say("bedtime", value=1).wait(61)
    assert family.say("shoot", "red.fighter1", "blue.fighter1").kinds[0] == "drawn"


def test_whatever_would_throw_a_game_away_asks_first():
    for intent in ("stop", "rematch", "new_game"):
        family = Family([6], blue="soldier,soldier").say("shoot", CAT, FROG).say(intent)
        assert family.asked.startswith("confirm")
        assert (family.say("no").out, family.view.over) == ({FROG}, False)
    assert family.say("stop").say("yes").view.winner == "red"


def test_a_rematch_has_the_same_toys_and_head_starts():
    family = Family([1, 6], blue="soldier").say("head_start", side="red", option="rerolls", value=2)
    family.say("shoot", CAT, FROG).say("reroll")
    assert (family.asked, family.view.rerolls) == ("rematch", {"red": 1})
    assert (family.say("yes").out, family.view.over, family.view.rerolls) == (set(), False, {"red": 2})


def test_in_the_very_first_sentence_a_second_action_waits_for_the_first():
    family = at_the_default_table([1]).say_all(Shoot(SNIPER), Move())
    assert (family.kinds, family.asked) == (["asked"], "target")
    assert [kind for kind in family.say("name", target=ROBOT).kinds if kind in ("shot", "moved")] == ["shot", "moved"]
