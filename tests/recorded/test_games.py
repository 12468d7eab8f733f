"""Whole games from one synthetic recording each, through the real command and real recognisers."""

import json
import tomllib
from pathlib import Path

import pytest
import soundfile

from tests.shared_models import run_here

GAMES = Path(__file__).parent / "games"
NAMES = sorted(path.stem for path in GAMES.glob("*.toml"))
OUTCOMES = {"rolled", "shot", "strike", "moved", "out", "wounded", "refused", "asked", "won"}
# Only Whisper can spell a toy's name that no grammar holds.
# Nor does Vosk alone make out a loose wording, or the short requests of this take.
BOTH = ("evening", "asking", "opponent-first-take")
ENGINES = {name: "whisper" if name.endswith("-ru") else "auto" if name.startswith(BOTH) else "vosk" for name in NAMES}
CASES = [*ENGINES.items(), ("talk-blurred-ko", "auto")]


def read_script(name):
    return tomllib.loads((GAMES / f"{name}.toml").read_text("utf-8"))


def play(run, script, *more):
    done = run("play", "--json", "--lang", script["lang"], *script["arguments"], *more)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def check_ending(events, ends):
    state = events[-1]
    assert [event["event"] for event in events if event["event"] in ends["events"]] == ends["events"]
    assert [unit for unit, facts in state["units"].items() if facts["alive"]] == ends["standing"]
    assert (state["winner"], state["dice_left"]) == (ends.get("winner"), 0)
    if "names" in ends:
        assert [facts["name"].casefold() for facts in state["units"].values()] == ends["names"]


def outcomes(events):
    return [event for event in events if event["event"] in OUTCOMES]


def check_narration(path, events):
    sound, rate = soundfile.read(path)
    seconds = sound[: len(sound) // rate * rate].reshape(-1, rate)
    letters = sum(letter.isalpha() for event in events if event["event"] == "said" for letter in event["text"])
    # People say about 5 Korean syllables or 13 Russian letters a second. Lost lines are faster, and spelling slower.
    assert 3 < letters / len(seconds) < 20
    assert (seconds.std(axis=1) > 0.01).mean() > 0.9


@pytest.mark.parametrize(("name", "engine"), CASES)
def test_a_recorded_game_goes_as_the_typed_one_and_ends_right(name, engine, run_gamemaster, vosk_ko, tmp_path):
    script = read_script(name)
    (lines := tmp_path / "lines.txt").write_text("\n".join(line for _, line in script["say"]), "utf-8")
    typed = play(run_here, script, "--text", lines, "--mute", "--no-save")
    check_ending(typed, script["ends"])

    narration = tmp_path / "narration.wav"
    speech = ["--speak-to", narration] if name.startswith("skirmish") else ["--mute"]
    model = [] if engine == "whisper" else ["--model", vosk_ko]
    run = run_gamemaster if name in ("skirmish-ko", "skirmish-ru") else run_here
    heard = play(run, script, "--audio", GAMES / f"{name}.opus", "--engine", engine, *model, *speech)
    assert outcomes(heard) == outcomes(typed), [event["text"] for event in heard if event["event"] == "heard"]
    check_ending(heard, script["ends"])
    if "--speak-to" in speech:
        check_narration(narration, heard)
