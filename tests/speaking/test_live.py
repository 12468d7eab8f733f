"""Whole programs in the virtual room, where the microphone hears the narrator at full strength."""

import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest

from gamemaster.hearing.heard import RATE
from gamemaster.messages import Message
from tests.speaking.live_game import LiveGame, has_ended
from tests.virtual_room import wait_until


@pytest.fixture
def game(room, vosk_ko):
    """The default table, whose welcome gives a command to try."""
    with LiveGame(room, "--lang", "ko", "--engine", "vosk", "--model", vosk_ko, "--dice", "1,1,1") as game:
        yield game


def let_pass(tape, seconds):
    """By the room's own clock, which a busy machine slows along with everything else."""
    until = len(tape.samples()) + seconds * RATE
    wait_until(lambda: len(tape.samples()) > until, "the room")


def test_an_evening_with_the_narrator_in_the_microphone_and_a_pulled_plug(game, room, clip):
    with room.recording() as tape:
        game.until("started")
        game.until("now listening")
        let_pass(tape, 1.5)
        assert tape.samples().std() > 0.02
    assert game.texts("started") == game.texts("said")
    assert any("저격병이 로봇을" in text for text in game.texts("said"))
    assert game.texts("heard") == []

    room.play(clip("shot"))
    shot = game.until("shot")[-1]
    assert (shot["actor"], shot["target"]) == ("red.sniper", "blue.robot")
    game.until("started")

    def told(*keys):
        return [game.notices.count(Message(f"sound.{key}").text("ko")) for key in keys]

    room.unplug()
    wait_until(lambda: all(told("microphone_lost", "speaker_lost")), "the loss to be announced")
    room.plug_in()
    wait_until(lambda: all(told("microphone_back", "speaker_back")), "the devices to return")
    room.play(clip("undo"))
    game.until("undone")
    game.until("started")
    assert told("microphone_lost", "speaker_lost", "microphone_back", "speaker_back") == [1, 1, 1, 1]
    assert len(game.texts("heard")) == 2

    children = psutil.Process(game.process.pid).children(recursive=True)
    game.process.send_signal(signal.SIGINT)
    game.process.wait(30)
    assert children
    wait_until(lambda: all(map(has_ended, children)), "the synthesisers to end")


def test_talking_over_the_narrator_stops_it_and_is_heard(game, room, clip):
    game.until("started")
    welcome = game.texts("said")
    # A starved machine drops sound, and the game then rightly wants new proof that cancelling works.
    while not game.texts("heard"):
        game.until("trusted")
        assert game.texts("started") != welcome, "the welcome ended before anybody could talk over it"
        room.play(clip("shot"))
        wait_until(lambda: game.texts("heard") or not game.trusted, "the command to be heard")
    events = game.until("shot")
    assert (events[-1]["actor"], events[-1]["target"]) == ("red.sniper", "blue.robot")
    game.until("started")
    assert welcome[-1] not in game.texts("started")
    assert len(game.texts("heard")) == 1


def test_the_doctor_finds_all_well_after_a_spoken_round_trip(room, clip, vosk_ko):
    command = [sys.executable, "-m", "gamemaster", "doctor", "--lang", "ko", "--model", str(vosk_ko)]
    with subprocess.Popen(command, env=room.env, stdout=subprocess.PIPE, encoding="utf-8") as doctor:
        assert any("로봇을" in line for line in doctor.stdout)
        with room.recording() as tape:
            wait_until(lambda: np.abs(tape.samples()).max() > 0.05, "the request")
            wait_until(lambda: not tape.samples()[-RATE:].any(), "the request to end")
        room.play(clip("shot"))
        report = doctor.stdout.read()
    assert doctor.returncode == 0, report
    assert "명령을 알아들었습니다" in report
