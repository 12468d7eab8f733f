import pytest

from gamemaster.language.parsing import compiled


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMEMASTER_CACHE", str(tmp_path))
    return tmp_path


def test_what_was_built_is_used_again_unless_it_is_damaged(cache):
    assert [compiled.kept("words", "en", lambda word=word: word) for word in ("first", "second")] == ["first", "first"]
    (stored,) = cache.glob("grammars/*")
    stored.write_bytes(stored.read_bytes()[:5])
    assert compiled.kept("words", "en", lambda: "third") == "third"


def test_a_cache_that_cannot_be_written_stops_nothing(cache):
    (cache / "grammars").write_text("a file in the folder's place")
    assert compiled.kept("words", "en", lambda: "built") == "built"


def test_an_edited_grammar_has_another_version(cache, monkeypatch):
    monkeypatch.setattr(compiled.folders, "GRAMMARS", cache)
    versions = set()
    for words in ('pause: "wait"', 'pause: "tea break"'):
        (cache / "common.lark").write_text(words)
        versions.add(compiled._version.__wrapped__("en"))
    assert len(versions) == 2
