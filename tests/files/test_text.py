import io
import os
import random
import sys
import unicodedata
from types import SimpleNamespace

import pytest

from gamemaster import limits, textfiles
from gamemaster.folders import LANGUAGES
from gamemaster.messages import UserError

SENTENCES = {
    "ko": ["고슴도치가 똠양이를 쏴요!", "응", "누구 차례야?"],
    "ru": ["Ёжик стреляет в «Жука» — бах", "да", "ЧЕЙ ХОД"],
    "en": ["Zoé’s badger shoots", "yes"],
}
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
LEGACY = [("ko", "cp949"), ("ru", "cp1251"), ("en", "cp1252")]
SAVED = [(lang, encoding) for lang in SENTENCES for encoding in UNICODE] + LEGACY


@pytest.fixture
def file(tmp_path):
    return tmp_path / "우리 дом.txt"


def feed(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(data)))


def refusal(read, *args):
    with pytest.raises(UserError) as caught:
        read(*args)
    assert all("\n" not in caught.value.text(lang) for lang in LANGUAGES)
    return caught.value


@pytest.mark.parametrize(("lang", "encoding"), SAVED)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_sentences_read_the_same_however_they_were_saved(file, monkeypatch, lang, encoding, end):
    data = (end * 2).join(f" {each.replace(' ', '  ')}\t" for each in SENTENCES[lang]).encode(encoding)
    file.write_bytes(data)
    for game_language in LANGUAGES:
        assert list(textfiles.lines(str(file), game_language)) == SENTENCES[lang]
    feed(monkeypatch, data)
    assert list(textfiles.lines("-", lang)) == SENTENCES[lang]


@pytest.mark.parametrize(
    ("lang", "encoding", "word"),
    [
        ("ru", "cp1251", "ДА"),
        ("ru", "cp1251", "я"),
        ("ru", "cp866", "отмена"),
        ("ko", "cp949", "네"),
        ("ko", "cp949", "철수"),
    ],
)
def test_one_word_is_enough(file, lang, encoding, word):
    file.write_bytes(word.encode(encoding))
    assert textfiles.read_text(file, lang) == word


@pytest.mark.parametrize("lang", ["ko", "ru"])
def test_decomposed_letters_are_composed(file, lang):
    file.write_text(unicodedata.normalize("NFD", "\n".join(SENTENCES[lang])), "utf-8")
    assert list(textfiles.lines(str(file), lang)) == SENTENCES[lang]


def test_invisible_marks_are_dropped(file):
    file.write_text("\x1b[1;32mundo\x1b[0m\n\ufeffyes\u200b\n\x1a", "utf-8")
    assert list(textfiles.lines(str(file), "en")) == ["undo", "yes"]


def test_standard_input_is_played_as_it_arrives(monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin, os.fdopen(writing, "wb", buffering=0) as keyboard:
        monkeypatch.setattr(sys, "stdin", stdin)
        lines = textfiles.lines("-", "ko")
        second = "둘째\n".encode()
        keyboard.write("첫째\n".encode() + second[:4])
        assert next(lines) == "첫째"
        keyboard.write(second[4:])
        assert next(lines) == "둘째"


def test_an_overlong_line_refuses_a_file_before_any_of_it_is_played(file):
    file.write_text("fine\n\n" + "a" * (limits.SENTENCE_CHARACTERS + 1))
    assert refusal(textfiles.lines, str(file), "en").facts["line"] == 3


def test_an_overlong_typed_line_is_skipped_whole(monkeypatch):
    feed(monkeypatch, b"before\n" + b"undo " * 20_000 + b"\nafter\n")
    told = []
    assert list(textfiles.lines("-", "en", told.append)) == ["before", "after"]
    assert [(message.key, message.facts["line"]) for message in told] == [("files.long_line", 2)]


@pytest.mark.parametrize(
    "data",
    [
        b"PK\x03\x04\x14\x00\x06\x00\x08\x00\xa3\xef",
        b"{\\rtf1\\ansi undo}",
        "ёжик стреляет в жука".encode() + b"\xd0",
        "ёжик".encode("utf-16")[:-1],
    ],
    ids=["word-document", "rich-text", "cut-utf-8", "cut-utf-16"],
)
def test_what_is_not_text_is_refused_rather_than_misread(file, data):
    file.write_bytes(data)
    assert refusal(textfiles.read_text, file, "ru").key == "files.not_text"


def test_missing_files_folders_and_huge_files(file):
    assert refusal(textfiles.read_text, file, "en").key == "files.missing"
    assert refusal(textfiles.read_text, file.parent, "en").key == "files.folder"
    file.write_bytes(b"a" * (limits.TEXT_FILE_BYTES + 1))
    assert refusal(textfiles.read_text, file, "en").key == "files.too_large"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("a = " + "[" * 17 + "]" * 17, "too_deep"),
        ("a = " + "[" * 100_000, "too_deep"),
        ("a." * 400_000 + "a = 1", "too_deep"),
        ("[" + '"a".' * 200_000 + "a]", "too_deep"),
        ("a = " + "9" * 10_000, "huge_number"),
        ("a = 1\na = 2", "repeated_key"),
        ("a = 1\nb = word", "bad_toml"),
    ],
    ids=range(7),
)
def test_toml_faults(file, text, key):
    file.write_text(text)
    error = refusal(textfiles.read_toml, file, "en")
    assert error.key == f"files.{key}"
    assert error.facts.get("line", 2) == 2


def test_a_word_processors_quotes_and_a_bare_russian_heading_are_repaired(file):
    file.write_text("[оружие.лук]\nname\u00a0= “лук”", "utf-8")
    assert textfiles.read_toml(file, "ru") == {"оружие": {"лук": {"name": "лук"}}}


def test_curly_quotes_inside_valid_text_are_kept(file):
    file.write_text('line = "“Hooray”"', "utf-8")
    assert textfiles.read_toml(file, "en") == {"line": "“Hooray”"}


def test_fuzz_gives_tidy_sentences_or_a_clear_error(file, monkeypatch):
    chance = random.Random(8)
    outcomes = set()
    for _ in range(600):
        lang, encoding = chance.choice(SAVED)
        data = bytearray("\r\n".join(SENTENCES[lang]).encode(encoding))
        for _ in range(chance.randrange(4)):
            at = chance.randrange(len(data) + 1)
            data[at : at + chance.randrange(4)] = chance.randbytes(chance.randrange(4))
        file.write_bytes(data)
        feed(monkeypatch, bytes(data))
        sentences = list(textfiles.lines("-", lang))
        try:
            sentences += textfiles.lines(str(file), lang)
            outcomes.add("read")
        except UserError as error:
            outcomes.add(error.key)
        assert all(each and each == " ".join(each.split()) and each.encode() for each in sentences)
    assert outcomes == {"read", "files.not_text"}
