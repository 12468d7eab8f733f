import shutil

import pytest

from gamemaster.hearing.loading import open_cascade
from gamemaster.hearing.recognition import common_ground
from gamemaster.hearing.spelling import spelling_of
from gamemaster.hearing.vosk.decoder import KaldiDecoder
from gamemaster.hearing.vosk.model import VoskModel
from gamemaster.language.context import Reading
from gamemaster.messages import UserError
from gamemaster.rules.commands import Command, Shoot


def reading(*parts):
    return Reading((Command.of(*parts),), whole=True)


def test_readings_that_differ_in_one_unit_leave_it_to_be_asked():
    agreed = common_ground(reading("shoot", "red.sniper", "blue.robot"), [reading("shoot", "red.sniper", "blue.tank")])
    assert agreed.commands == (Shoot("red.sniper", None, unsure=("target",)),)


@pytest.mark.parametrize("rival", [Reading(), reading("move", "red.sniper"), reading("remove", None, "blue.tank")])
def test_doubt_about_what_is_wanted_commands_nothing(rival):
    assert common_ground(reading("remove", None, "blue.robot"), [rival]).commands == ()


def test_digits_and_number_words_sound_the_same():
    korean = spelling_of("ko")
    assert korean.as_whisper_writes("파랑 삼 번이 이동한다") == "파랑 3번이 이동한다."
    assert korean.sounds("파랑 3번이") == korean.sounds("파랑삼 번이")


@pytest.fixture(scope="module")
def model(vosk_ko, tmp_path_factory):
    """Loaded as on Windows, from under a Korean user name."""
    folder = tmp_path_factory.mktemp("users") / "민준"
    try:
        folder.symlink_to(vosk_ko, target_is_directory=True)
    except OSError:
        shutil.copytree(vosk_ko, folder)
    return VoskModel(folder, spelling_of("ko"), ascii_only=True)


def test_vosk_spells_words_that_its_model_lacks(model):
    assert model.entries("저격병이") == ("저격병", "이")
    assert model.entries("чебурашка") == ()


@pytest.mark.parametrize("phrase", ["чебурашка", '"] [ \\ \0'])
def test_a_grammar_with_nothing_that_vosk_knows_does_not_crash_it(model, korean, phrase):
    assert KaldiDecoder(model, [phrase], filler=False).finish(korean.sound(1)).strays


def test_a_damaged_whisper_model_is_one_clear_error(tmp_path):
    for name in ("model.bin", "config.json", "tokenizer.json", "vocabulary.json"):
        (tmp_path / name).write_text("{")
    with pytest.raises(UserError, match="cannot be loaded"):
        open_cascade("en", "whisper", tmp_path, print)


def test_a_model_of_the_other_engine_is_refused(vosk_ko):
    with pytest.raises(UserError, match="--engine is whisper"):
        open_cascade("ko", "whisper", vosk_ko, print)
