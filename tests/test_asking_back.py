"""Proposals and unclear answers, through the real command."""

import json

import pytest

from gamemaster.folders import LANGUAGES
from tests.language.test_fallback import NIP
from tools.sentences import ARMIES, TOYS

YES = {"en": "yes", "ru": "да", "ko": "응"}


def table(lang):
    red, blue = (army.format(*TOYS[lang]) for army in ARMIES["skirmish"])
    return "--lang", lang, "--red", red, "--blue", blue, "--text", "-"


def records(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_proposal_names_both_toys_and_a_yes_plays_it_and_teaches_it(run_gamemaster, lang):
    arguments = ("play", *table(lang), "--first", "red", "--dice", "1,1", "--json", "--mute")
    events = records(run_gamemaster(*arguments, text="\n".join([NIP[lang], YES[lang], NIP[lang]])))
    kinds = [event["event"] for event in events]
    assert [kind for kind in kinds if kind in ("heard", "ignored", "asked", "shot")] == [
        "ignored", "asked", "heard", "shot", "heard", "shot",
    ]  # fmt: skip
    asked, said = events[kinds.index("asked") : kinds.index("asked") + 2]
    assert (asked["question"], asked["actor"], asked["target"]) == ("did_you_mean", "red.soldier2", "blue.soldier2")
    assert said["text"].endswith("?") and all(TOYS[lang][toy][:2] in said["text"].lower() for toy in (1, 4))


def test_hear_shows_a_proposal_a_doubtful_part_and_answers(run_gamemaster):
    def heard(*lines, awaiting=()):
        return records(run_gamemaster("hear", *table("en"), *awaiting, text="\n".join(lines)))

    proposed, doubtful, yes = heard(NIP["en"], "the sniper shoots the blue soldier", "yes")
    assert (proposed["commands"], proposed["ask"]["target"]) == ([], "blue.soldier2")
    assert doubtful["commands"] == [{"intent": "shoot", "actor": "red.sniper", "unsure": ["target"]}]
    assert (yes["commands"], "ask" in yes) == ([], False)
    assert heard("yes", awaiting=("--awaiting", "yes_no"))[0]["commands"] == [{"intent": "yes"}]
    named = heard("the duck", awaiting=("--awaiting", "target"))
    assert named[0]["commands"] == [{"intent": "name", "target": "blue.soldier2"}]


def test_several_doubtful_toys_are_proposed_in_one_question(run_gamemaster):
    lines = ["새 게임", "스커미시", "수아", "아빠", "여기 덤보 있고 호비 있고 하마도 있어", YES["ko"]]
    events = records(run_gamemaster("play", "--lang", "ko", "--text", "-", "--json", "--mute", text="\n".join(lines)))
    asked = next(at for at, event in enumerate(events) if event.get("question") == "did_you_mean")
    question = events[asked + 1]["text"]
    assert question.count("?") == 1 and all(toy in question for toy in ("덤보", "호비", "하마"))
    assert [event["event"] for event in events[asked:]].count("enlisted") == 3
