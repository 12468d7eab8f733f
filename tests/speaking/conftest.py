from functools import cache
from pathlib import Path

import pytest

from gamemaster.audio.recording import Recording
from gamemaster.audio.samples import RATE
from gamemaster.audio.sound import levelled
from tests import virtual_room
from tools.clips import MARGIN_SECONDS

_CLIPS = {"narration": 1, "shot": 2, "undo": 3, "whose_turn": 4}


@pytest.fixture(scope="session")
def clip():
    """Synthetic Korean speech by name, with no silence before it. The narration is full of commands."""

    @cache
    def load(name):
        samples = Recording(Path(__file__).parent / "clips" / "ko" / f"{_CLIPS[name]}.opus").samples()
        return levelled(samples[round(MARGIN_SECONDS * RATE) :])

    return load


@pytest.fixture
def room():
    if not virtual_room.AVAILABLE:
        pytest.skip(virtual_room.MISSING)
    with virtual_room.VirtualRoom() as room:
        yield room
