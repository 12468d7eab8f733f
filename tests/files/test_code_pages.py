"""Files that give a detector little to go on."""

import pytest

from gamemaster import textfiles


@pytest.mark.parametrize(
    ("lang", "encoding", "name"),
    [("ru", "cp1251", "Лев"), ("ru", "cp866", "жук"), ("ko", "cp949", "곰"), ("en", "cp1252", "Zoé")],
)
def test_one_short_name_is_read_in_the_code_page_of_the_games_language(tmp_path, lang, encoding, name):
    text = f'game = "fury"\n[fury]\nred = "axe:{name},pistol:Rex"\nblue = "tank"\n'
    (tmp_path / "house.toml").write_bytes(text.encode(encoding))
    assert textfiles.read_text(tmp_path / "house.toml", lang) == text


@pytest.mark.parametrize("data", [b"undo\x1a", b"\x1b[1mundo\x1b[0m"], ids=["dos-end-mark", "colours"])
def test_a_control_mark_does_not_make_a_short_file_binary(tmp_path, data):
    (tmp_path / "typed.txt").write_bytes(data)
    assert textfiles.read_text(tmp_path / "typed.txt", "en") == "undo"
