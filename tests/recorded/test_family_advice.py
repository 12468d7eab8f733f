from pathlib import Path

import numpy as np
import pytest

from gamemaster.audio.recording import Recording
from gamemaster.audio.samples import RATE
from gamemaster.family_tests.advice import advise
from gamemaster.family_tests.folder import Clip, Index
from gamemaster.family_tests.levels import Levels, measure
from gamemaster.family_tests.scoring import Result, good_enough
from gamemaster.folders import LANGUAGES
from gamemaster.hearing.heard import Heard
from gamemaster.house.armies import read_table
from gamemaster.language.context import Reading
from gamemaster.messages import Message
from gamemaster.rules.commands import AskHelp, AskStatus, AskWhoseTurn, Attack, Pass, Roll, Shoot, Undo
from tools import rooms

TABLE = read_table("skirmish", "soldier:tiger,soldier:wolf", "soldier:bear,soldier:hare", "en")
TIGER, WOLF, BEAR, HARE = (figure.id for figure in TABLE.figures)
CLEAR = Levels(voice=-25, room=-60, clipped=0)
SHOT = Shoot(TIGER, BEAR)
BETTER = Message("recordings.advice_both_engines")


def result(said, *heard, levels=CLEAR):
    parts = {part: getattr(said, part) for part in ("intent", "actor", "target", "value")} if said else {}
    return Result(Clip(file="1.flac", text="", **parts), Heard("", Reading(heard)), levels)


def advice(*results, better_model=None):
    messages = advise(results, "en", TABLE, better_model)
    assert all(message.text(lang) for message in messages for lang in LANGUAGES)
    return {message.key.removeprefix("recordings.advice_"): message.facts for message in messages}


@pytest.mark.parametrize(
    ("said", "heard", "verdict"),
    [
        (SHOT, [SHOT], "right"),
        (SHOT, [Attack(TIGER, BEAR)], "right"),
        (SHOT, [], "missed"),
        (SHOT, [Shoot(TIGER)], "missed"),
        (SHOT, [AskStatus()], "missed"),
        (SHOT, [Shoot(TIGER, HARE)], "wrong"),
        (SHOT, [SHOT, SHOT], "wrong"),
        (SHOT, [Undo()], "wrong"),
        (Roll(value=1), [Roll(value=2)], "wrong"),
        (AskWhoseTurn(), [AskWhoseTurn()], "right"),
        (None, [], "right"),
        (None, [AskHelp()], "right"),
        (None, [Pass()], "false"),
    ],
)
def test_verdicts(said, heard, verdict):
    assert result(said, *heard).verdict == verdict


def test_a_folder_may_miss_a_fifth_but_get_nothing_wrong():
    index = Index(lang="en", game="skirmish", red="soldier", blue="soldier")
    right = [result(SHOT, SHOT)] * 4
    assert good_enough([*right, result(SHOT)], index)
    assert not good_enough([*right[1:], result(SHOT)], index)
    assert not good_enough([*right * 5, result(None, SHOT)], index)


def test_what_works_gets_no_advice_however_loud_the_room():
    assert advice(result(SHOT, SHOT, levels=Levels(-50, -52, 0)), better_model=BETTER) == {"none": {}}


def test_two_toys_taken_for_each_other_get_one_new_name():
    at_hare = Shoot(TIGER, HARE)
    given = advise([result(SHOT, at_hare), result(at_hare, SHOT)], "en", TABLE, None)
    assert [(each.facts["name"], each.facts["other"]) for each in given] == [("Bear", "Hare")]
    assert given[0].facts["better"] not in ("tiger", "wolf", "bear", "hare")


def test_a_name_that_is_lost_while_others_are_heard_is_singled_out():
    heard_well = [result(command, command) for command in (Shoot(TIGER, HARE), Shoot(WOLF, HARE))]
    given = advice(*heard_well, result(SHOT, Shoot(TIGER)), result(Shoot(WOLF, BEAR)))
    assert list(given) == ["lost_name"]
    assert given["lost_name"]["name"] == "Bear"


def test_when_everything_is_lost_the_model_is_blamed_and_not_the_names():
    assert list(advice(*[result(SHOT)] * 3, better_model=BETTER)) == ["both_engines"]


def test_obeyed_talk_calls_for_a_wake_word_and_a_lost_die_for_a_sentence():
    assert list(advice(result(None, SHOT), better_model=BETTER)) == ["wake_word"]
    assert list(advice(result(Roll(value=4)))) == ["dice"]


@pytest.mark.parametrize(
    ("gain", "noise", "expected"),
    [(1, 0.001, "listen"), (0.02, 0.00002, "faint"), (12, 0.001, "clipping"), (1, 0.04, "noise")],
)
def test_levels_of_real_sound_lead_to_their_advice(gain, noise, expected):
    speech = np.pad(Recording(Path(__file__).parents[1] / "formats/recordings-1/01.opus").samples(), RATE)
    sound = (speech * gain + noise * rooms.noise("fan", len(speech), seed=1)).clip(-1, 1)
    assert list(advice(result(SHOT, levels=measure(sound)))) == [expected]
