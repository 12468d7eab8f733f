from string import Formatter

import pytest

from gamemaster.folders import LANGUAGES, VOICES
from gamemaster.messages import area


def slots(messages):
    return {key: {slot for _, slot, _, _ in Formatter().parse(text) if slot} for key, text in messages.items()}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", sorted(path.stem for path in (VOICES / "en" / "messages").glob("*.toml")))
def test_every_language_has_every_message_with_the_same_facts(lang, name):
    assert slots(area(lang, name)) == slots(area("en", name))
