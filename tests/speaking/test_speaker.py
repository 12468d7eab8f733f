"""The speaker into a file, its effects, and the `voices` command."""

import os
import shutil
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
import soundfile

from gamemaster.audio import sound
from gamemaster.cli.main import run
from gamemaster.messages import UserError
from gamemaster.narration.line import Effect, Line
from gamemaster.speaking import catalogue
from gamemaster.speaking.effects import Cue, effect
from gamemaster.speaking.speaker import open_speaker

LINES = [Line("The bear shoots. A hit!", "shot"), Line("..."), Line("Lay the duck down.")]


def narrate(path, *options, effects=False, interrupt=False):
    started, notices = [], []
    speaker = open_speaker("en", mute=False, to_file=path, effects=effects, voice="system", notify=notices.append)
    for option in options:
        speaker.adjust(option)
    speaker.say(LINES, started.append)
    if interrupt:
        speaker.interrupt()
    speaker.wait()
    speaker.close()
    assert (started, notices) == (LINES, [])
    return soundfile.read(path, dtype="float32")[0]


def test_a_file_holds_all_the_speech_even_when_interrupted_and_nothing_is_printed(tmp_path, capfd):
    whole = narrate(tmp_path / "이야기 рассказ.wav")
    assert len(whole) > 2 * sound.SPEECH_RATE
    assert len(narrate(tmp_path / "cut.wav", interrupt=True)) == len(whole)
    assert capfd.readouterr() == ("", "")


def test_pace_and_volume_are_bounded_and_kept(tmp_path):
    plain = narrate(tmp_path / "a.wav")
    changed = narrate(tmp_path / "b.wav", *["slower", "quieter"] * 20)
    assert 1.2 < len(changed) / len(plain) < 2
    assert sound.loudness(changed) == pytest.approx(sound.loudness(plain) / 4, rel=0.1)
    assert len(narrate(tmp_path / "c.wav")) == len(changed)
    assert np.abs(narrate(tmp_path / "d.wav", *["louder"] * 20)).max() < 0.99


def test_an_effect_holds_up_no_word_and_can_be_switched_off(tmp_path):
    plain = narrate(tmp_path / "a.wav", "effects_off", effects=True)
    added = narrate(tmp_path / "b.wav", effects=True) - plain
    assert np.abs(added[: len(effect("shot"))] - effect("shot")).max() < 0.05


@pytest.mark.parametrize("name", [*get_args(Effect), *get_args(Cue)])
def test_an_effect_is_short_softer_than_the_voice_and_does_not_click(name):
    samples = effect(name)
    assert len(samples) < (0.25 if name in get_args(Cue) else 1) * sound.SPEECH_RATE
    assert sound.LOUDNESS / 4 < sound.loudness(samples) < sound.LOUDNESS
    assert np.abs(samples).max() < 0.5
    assert np.abs(samples[[0, -1]]).max() < 0.001


def test_a_mute_speaker_starts_every_line_at_once():
    started = []
    speaker = open_speaker("ru", mute=True, to_file=None, effects=True, voice=None, notify=pytest.fail)
    speaker.say(LINES, started.append)
    assert (started, speaker.speaking) == (LINES, False)


def test_a_file_that_cannot_be_written_is_refused(tmp_path):
    with pytest.raises(UserError, match="cannot be written"):
        narrate(tmp_path / "no folder" / "a.wav")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_announced_once_and_the_lines_go_on():
    started, notices = [], []
    full = Path("/dev/full")
    speaker = open_speaker("en", mute=False, to_file=full, effects=False, voice="system", notify=notices.append)
    speaker.say(LINES, started.append)
    speaker.wait()
    speaker.close()
    assert (started, [notice.key for notice in notices]) == (LINES, ["sound.cannot_write"])


def test_without_portaudio_the_game_is_printed_and_the_cure_is_named(tmp_path, monkeypatch, run_gamemaster):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    done = run_gamemaster("play", "--lang", "en", "--json", "--dice", "1", text="the sniper shoots the robot\n")
    assert (done.returncode, '"event": "shot"' in done.stdout) == (0, True)
    assert "PortAudio" in done.stderr
    assert "Traceback" not in done.stderr


def test_voices_lists_licences_and_keeps_a_choice(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    assert run(["voices", "use", "System", "--lang", "ru"]) == 0
    assert catalogue.preferred("ru")[0].name == "system"
    assert run(["voices", "--lang", "ru"]) == 0
    rows = {line.split()[0]: line for line in capsys.readouterr().out.splitlines()}
    assert "используется" in rows["system"]
    assert all(voice.licence in rows[voice.name] for voice in catalogue.voices("ru"))
    assert run(["voices", "use", "auto", "--lang", "ru"]) == 0
    assert catalogue.preferred("ru")[0].name != "system"


def test_voices_plays_into_a_file(tmp_path):
    assert run(["voices", "play", "system", "--lang", "ko", "--speak-to", str(tmp_path / "a.wav")]) == 0
    assert soundfile.info(tmp_path / "a.wav").duration > 1


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (["play", "nobody"], "piper-john"),
        (["install"], "NAME"),
        (["use", "piper-john"], "voices install piper-john"),
        (["install", "rhvoice-slt"], "rhvoice-slt"),
    ],
)
def test_voices_explains_what_it_cannot_do(arguments, cure, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("GAMEMASTER_CACHE", str(tmp_path))
    monkeypatch.setattr(shutil, "which", lambda _: None)
    assert run(["voices", *arguments, "--lang", "en"]) == 2
    [complaint] = capsys.readouterr().err.splitlines()
    assert cure in complaint
