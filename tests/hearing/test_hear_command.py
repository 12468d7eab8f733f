import json
from pathlib import Path

from tests.shared_models import run_here

CLIPS = Path(__file__).parent / "clips"


def answers(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_each_line_gives_one_answer_in_the_documented_intents(run_gamemaster):
    lines = "the sniper shoots the robot\nyes\nwhat can I do\nI want some juice\nwho won yesterday\n"
    done = run_gamemaster("hear", "--lang", "en", "--red", "sniper", "--blue", "robot", "--text", "-", text=lines)
    assert [answer["commands"] for answer in answers(done)] == [
        [{"intent": "shoot", "actor": "red.sniper", "target": "blue.robot"}],
        [],
        [{"intent": "help"}],
        [],
        [{"intent": "status", "option": "yesterday"}],
    ]


def test_without_a_vosk_model_whisper_hears_and_says_so_in_one_line(run_gamemaster):
    files = [CLIPS / "ru" / "7.opus", CLIPS / "ru" / "6.opus"]
    done = run_gamemaster("hear", "--lang", "ru", "--awaiting", "die", *files)
    assert [(answer["source"], answer["commands"]) for answer in answers(done)] == [
        (str(files[0]), [{"intent": "roll", "value": 5}]),
        (str(files[1]), []),
    ]
    assert done.stderr.count("\n") == 1
    assert "Whisper" in done.stderr


def test_vosk_alone_takes_the_shot_and_leaves_the_talk(vosk_ko):
    table = ["--lang", "ko", "--red", "soldier:사자", "--blue", "soldier:공룡"]
    files = [CLIPS / "ko" / f"{clip}.opus" for clip in (1, 5, 6)]
    done = run_here("hear", *table, "--engine", "vosk", "--model", vosk_ko, *files)
    shot = {"intent": "shoot", "actor": "red.soldier1", "target": "blue.soldier1"}
    assert [answer["commands"] for answer in answers(done)] == [[shot], [], []]


def test_vosk_alone_takes_another_verb_and_leaves_its_negation_and_its_past(vosk_ko):
    table = ["--lang", "ko", "--red", "soldier:호랑이", "--blue", "soldier:공룡"]
    files = sorted((CLIPS / "synonyms-ko").iterdir())
    done = run_here("hear", *table, "--engine", "vosk", "--model", vosk_ko, *files)
    shot = {"intent": "shoot", "actor": "red.soldier1", "target": "blue.soldier1"}
    assert [answer["commands"] for answer in answers(done)] == [[shot], [shot], [], [], []]


def test_no_input_is_one_line_of_advice(run_gamemaster):
    done = run_gamemaster("hear", "--lang", "en")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
