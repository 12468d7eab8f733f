"""One suite over every language's model-written sentences."""

import unicodedata
from dataclasses import replace

import pytest

from gamemaster.folders import GRAMMARS, LANGUAGES
from gamemaster.language.context import Context
from tools.sentences import cases, interpreter

FILES = sorted(GRAMMARS.glob("*/sentences/*.txt"))
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parents[1].name}-{path.stem}")


def misread(lang, chosen):
    readings = ((case, interpreter(lang, case.game).read(case.text, case.context).commands) for case in chosen)
    return [f"{case.text}: {found}" for case, found in readings if found != case.commands]


def test_every_language_has_sentences():
    assert {path.parents[1].name for path in FILES} == set(LANGUAGES)


@each_file
def test_sentences_mean_what_they_are_labelled(path):
    assert misread(path.parents[1].name, cases(path)) == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_talk_is_no_die_either(lang):
    everyday = [case for path in (GRAMMARS / lang / "sentences").glob("everyday*") for case in cases(path)]
    talk = [replace(case, context=Context(awaiting="die")) for case in everyday if not case.commands]
    assert talk
    assert misread(lang, talk) == []


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        lambda text: text.replace("ё", "е").replace("'", "’"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: "\ufeff  «" + text.replace(" ", " ,\u00a0 ") + "!?»\t",
    ],
    ids=["capitals", "plain letters", "decomposed", "punctuation and spaces"],
)
def test_the_way_of_typing_makes_no_difference(lang, retype):
    chosen = cases(GRAMMARS / lang / "sentences" / "everyday_1.txt")[::3]
    assert misread(lang, [replace(case, text=retype(case.text)) for case in chosen]) == []
