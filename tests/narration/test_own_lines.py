"""A family's own lines."""

from pathlib import Path

import pytest

from gamemaster.folders import LANGUAGES
from gamemaster.house.armies import read_table
from gamemaster.messages import UserError
from gamemaster.narration.narrator import Narrator
from gamemaster.rules import game
from gamemaster.rules.events.battle import Missed

SAMPLE = Path(__file__).parent.parent / "formats" / "lines-v1.toml"


def misses(path, lang, red="soldier:Rex", blue="soldier:Tom"):
    narrator, view = (
        Narrator(lang, own_lines=path, seed=1),
        game.view(game.lay_out(read_table("skirmish", red, blue, lang))),
    )
    return {narrator.tell([Missed(actor="red.soldier1", target="blue.soldier1")], view)[0].text for _ in range(60)}


def test_version_one_is_read_and_joins_the_shipped_lines():
    assert {"Nice try, Rex!", "Into the sofa it goes!", "A miss!"} <= misses(SAMPLE, "en")
    assert "곰이 소파를 맞혔네!" in misses(SAMPLE, "ko", "soldier:곰")
    assert "Горилла попала в диван, а не во льва!" in misses(SAMPLE, "ru", "soldier:горилла", "soldier:лев")
    assert "Into the sofa it goes!" not in misses(SAMPLE, "ru")


def test_a_file_as_notepad_saves_it_needs_no_section_or_list(tmp_path):
    path = tmp_path / "ours.txt"
    path.write_bytes('Miss = "{Actor}이(가) 놓쳤네!"\r\n'.encode("utf-16"))
    assert "사자가 놓쳤네!" in misses(path, "ko", "soldier:사자")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('# {hero}\nmiss = [\n  "Fine.",\n  "Oh, {hero}!",\n]', 4, ["{hero}", "{actor}, {target}"]),
        ('miss = ["Fine."]\n\nmis = ["Oops."]', 3, ["'mis'", "Try miss,"]),
        ('[en]\nmiss = ["Fine."]\n[ru]\nmiss = ["{actor:xyz}!"]', 4, ["{actor:xyz}", "accs"]),
        ('miss = ["{actor.__class__}"]', 1, ["{actor.__class__}"]),
        ('miss = ["{actor!r}"]', 1, ["brace"]),
        ('miss = ["{actor:>99999999}"]', 1, ["cannot read"]),
        ('hit = ["Oh {actor"]', 1, ["brace"]),
        ('shot = ["{actor} shoots!"]', 1, ["must contain {target}"]),
        ("miss = [4]", 1, ["quotes"]),
        (f'miss = ["{"a" * 501}"]', 1, ["longer"]),
        ('\n[english]\nmiss = ["Oops."]', 2, ["[en]"]),
        ('\nversion = 2\nmiss = ["Oops."]', 2, ["version = 1"]),
    ],
)
def test_a_mistake_is_reported_with_its_line(tmp_path, text, line, words):
    path = tmp_path / "ours.toml"
    path.write_text(text, "utf-8")
    with pytest.raises(UserError) as caught:
        Narrator("en", own_lines=path)
    assert all(word in str(caught.value) for word in [f"line {line}:", *words]), str(caught.value)
    assert all("\n" not in caught.value.text(lang) for lang in LANGUAGES)
