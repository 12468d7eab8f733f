"""What a release has stored must open in every later one. Never edit these samples: add new ones."""

import json
import shutil
from pathlib import Path

from gamemaster import settings
from gamemaster.audio import devices
from gamemaster.session.saving import save_format
from gamemaster.session.saving.journal import folder
from gamemaster.speaking import catalogue
from tests.session.test_saves import resumed

FORMATS = Path(__file__).parents[1] / "formats"
LION, CROCODILE = "blue.fighter1", "blue.fighter3"


def test_a_version_1_game_opens_whole_and_plays_on():
    folder().mkdir()
    shutil.copy(FORMATS / "game-v1.game", folder())
    family = resumed()
    view = family.view
    assert (family.notices, family.army("red")) == ([], [("fighter", "곰"), ("fighter", "늑대")])
    assert (view.table.rules, view.rerolls, view.real_dice) == (("heal",), {"red": 3}, ("red", "blue"))
    assert (view.units[CROCODILE].wounds, view.units[LION].health, family.asked) == (("shoot",), 1, "die")
    assert family.say("roll", value=1).view.units[LION].wounds == ("move",)
    assert family.say("undo").say("undo").say("undo").view.units[CROCODILE].health == 2


def test_version_1_settings_open_whole_and_survive_a_change(home):
    shutil.copy(FORMATS / "settings-v1.json", home / "settings.json")
    assert (settings.get("terse", False), settings.get("speech_pace", 1.0)) == (True, 0.87)
    assert (devices.kept_name("microphone"), catalogue.kept_choice("ru")) == ("USB 마이크", "pyttsx3")
    assert settings.put(terse=False)
    before, after = (json.loads(path.read_bytes()) for path in (FORMATS / "settings-v1.json", home / "settings.json"))
    assert after == {**before, "terse": False}


def test_a_version_1_game_is_written_again_byte_for_byte():
    table = None
    for line in (FORMATS / "game-v1.game").read_bytes().splitlines(keepends=True)[1:]:
        entry = save_format._decode(line, table)
        assert save_format.encode(entry, table) == line
        table = table if isinstance(entry, str) else entry.state.table
