"""Whole programs in the virtual room, where the microphone hears the narrator at full strength."""

import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest

from gamemaster.audio.samples import RATE
from gamemaster.messages import Message
from tests.speaking.live_game import LiveGame, has_ended
from tests.virtual_room import wait_until

# A starved machine drops pieces of sound. A person would then say it again, and so do these tests.
TRIES = 3


@pytest.fixture
def start(room, vosk_ko, tmp_path_factory, monkeypatch):
    """Starts a game on the default table, whose welcome gives a command to try."""

    def in_a_new_home():
        # In the last one, it would offer the saved game instead of the welcome.
        monkeypatch.setenv("GAMEMASTER_HOME", str(tmp_path_factory.mktemp("home")))
        return LiveGame(room, "--lang", "ko", "--engine", "vosk", "--model", vosk_ko, "--dice", "1,1,1")

    return in_a_new_home


@pytest.fixture
def game(start):
    with start() as game:
        yield game


def say(game, room, samples):
    before = len(game.kinds("heard"))
    for _ in range(TRIES):
        wait_until(lambda: not game.is_speaking, "the narrator to finish", 300)
        room.play(samples)
        game.listen_out()
        if len(game.kinds("heard")) > before:
            return
    pytest.fail("the command was not understood")


def test_an_evening_with_the_narrator_in_the_microphone_and_a_pulled_plug(game, room, clip):
    with room.recording() as tape:
        game.until("started")
        game.until("now listening")
        game.listen_out()
        assert tape.samples().std() > 0.02
    assert game.texts("started") == game.texts("said")
    assert any("저격병이 로봇을" in text for text in game.texts("said"))
    assert game.texts("heard") == []

    say(game, room, clip("shot"))
    shot = game.until("shot")[-1]
    assert (shot["actor"], shot["target"]) == ("red.sniper", "blue.robot")
    game.until("started")

    def told(*keys):
        return [game.notices.count(Message(f"sound.{key}").text("ko")) for key in keys]

    room.unplug()
    wait_until(lambda: all(told("microphone_lost", "speaker_lost")), "the loss to be announced")
    room.plug_in()
    wait_until(lambda: all(told("microphone_back", "speaker_back")), "the devices to return")
    wait_until(lambda: game.texts("started") == game.texts("said"), "the lines to go on without a speaker")
    say(game, room, clip("whose_turn"))
    game.until("whose_turn")
    game.until("started")
    assert told("microphone_lost", "speaker_lost", "microphone_back", "speaker_back") == [1, 1, 1, 1]
    assert len(game.texts("heard")) == 2

    children = psutil.Process(game.process.pid).children(recursive=True)
    game.process.send_signal(signal.SIGINT)
    game.process.wait(30)
    assert children
    wait_until(lambda: all(map(has_ended, children)), "the synthesisers to end")


def talk_over_the_welcome(game, room, samples):
    """Returns the lines that were never said, or None when the person was not heard."""
    game.until("now speaking")
    welcome = game.texts("said")
    if game.until("trusted", "now listening")[-1]["event"] != "trusted":
        return None
    while game.is_speaking and not game.kinds("heard"):
        room.play(samples)
        game.listen_out(seconds=2)
    if "저격병이 로봇을 쏜다" not in game.texts("heard"):
        return None
    shot = game.until("shot")[-1]
    assert (shot["actor"], shot["target"], len(game.texts("heard"))) == ("red.sniper", "blue.robot", 1)
    game.until("started")
    return [line for line in welcome if line not in game.texts("started")]


def test_talking_over_the_narrator_stops_it_and_is_heard(start, room, clip):
    for _ in range(TRIES):
        with start() as game:
            if talk_over_the_welcome(game, room, clip("shot")):
                return
    pytest.fail("the narrator was never stopped by a command")


def test_the_doctor_finds_all_well_after_a_spoken_round_trip(room, clip, vosk_ko):
    command = [sys.executable, "-m", "gamemaster", "doctor", "--lang", "ko", "--model", str(vosk_ko)]
    with subprocess.Popen(command, env=room.env, stdout=subprocess.PIPE, encoding="utf-8") as doctor:
        assert any("로봇을" in line for line in doctor.stdout)
        with room.recording() as tape:
            wait_until(lambda: np.abs(tape.samples()).max() > 0.05, "the request")
            # On a starved machine the request has gaps, and one of them may be taken for its end.
            while doctor.poll() is None:
                wait_until(lambda: not tape.samples()[-RATE:].any(), "the request to end")
                room.play(clip("shot"))
        report = doctor.stdout.read()
    assert doctor.returncode == 0, report
    assert "명령을 알아들었습니다" in report
