"""A language's modules are found by name, so mypy cannot check them against their protocols."""

import inspect

import pytest

from gamemaster import morphology
from gamemaster.folders import LANGUAGES

LOOKUPS = {
    morphology.Inflection: morphology.inflection_of,
    morphology.Naming: morphology.naming_of,
    morphology.Realisation: morphology.realisation_of,
    morphology.Transliteration: morphology.transliteration_of,
}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("protocol", LOOKUPS)
def test_a_language_has_every_member(protocol, lang):
    module = LOOKUPS[protocol](lang)
    assert set(inspect.get_annotations(protocol)) <= set(vars(module))
    for name, method in vars(protocol).items():
        if not name.startswith("_"):
            _self, *parameters = inspect.signature(method).parameters
            assert list(inspect.signature(getattr(module, name)).parameters) == parameters
