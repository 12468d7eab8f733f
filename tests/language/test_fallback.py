"""Behind the grammar: what the classifier proposes, answers, doubts and leaves alone."""

from dataclasses import replace

import pytest

from gamemaster.folders import GRAMMARS, LANGUAGES
from gamemaster.language.context import Context
from gamemaster.rules.commands import HARMLESS, Shoot
from tools.sentences import cases, interpreter

each_language = pytest.mark.parametrize("lang", LANGUAGES)
NIP = {
    "en": "the rabbit teaches the duck a lesson",
    "ru": "кошка задаёт жару утке",
    "ko": "토끼가 오리한테 본때를 보여 줄 거야",
}
SHOT = Shoot("red.soldier2", "blue.soldier2")


def examples(lang, name, step):
    return cases(GRAMMARS / lang / "examples" / f"{name}.txt")[::step]


def changes(reading):
    return [command for command in reading.commands if command.intent not in HARMLESS]


@each_language
def test_an_unknown_attack_is_proposed_until_its_wording_is_confirmed(lang):
    reader = interpreter(lang)
    reading = reader.understand(NIP[lang], Context())
    assert (reading.commands, reading.proposal) == ((), (SHOT,))
    assert reader.understand(NIP[lang] + "!", Context(confirmed=frozenset({reading.wording}))).commands == (SHOT,)


@each_language
def test_nothing_is_proposed_over_a_yes_or_no_question_or_in_a_pause(lang):
    for context in (Context(awaiting="yes_no"), Context(stage="paused")):
        reading = interpreter(lang).understand(NIP[lang], context)
        assert (reading.commands, reading.proposal) == ((), ())


@each_language
def test_only_the_grammar_changes_the_game_and_wariness_proposes_less(lang):
    proposed = {False: 0, True: 0}
    for case in examples(lang, "commands", 12):
        reader = interpreter(lang, case.game)
        if case.context.stage == "play" and not reader.read(case.text, case.context).commands:
            for wary in proposed:
                reading = reader.understand(case.text, replace(case.context, wary=wary))
                assert not changes(reading), case.text
                proposed[wary] += bool(reading.proposal)
    assert proposed[False] > proposed[True] > 0


@each_language
def test_the_fitted_table_is_in_step_with_the_examples(lang):
    """If this fails after a change to a grammar or the features, run `python -m tools.fit_intents`."""
    for name, least, most in (("commands", 0.85, 1), ("questions", 0.8, 1), ("talk", 0, 0.1)):
        readings = [
            interpreter(lang, case.game).understand(case.text, case.context) for case in examples(lang, name, 9)
        ]
        answered = sum(bool(reading.commands or reading.proposal) for reading in readings) / len(readings)
        assert least <= answered <= most, name


@each_language
def test_no_sentence_of_the_grammar_is_doubted(lang):
    for case in (case for path in (GRAMMARS / lang / "sentences").iterdir() for case in cases(path)[::2]):
        if case.commands:
            assert interpreter(lang, case.game).understand(case.text, case.context).commands == case.commands, case.text


@pytest.mark.parametrize("text", ["the robot's arm is loose", "the red cup's mine", "I want a robot birthday party"])
def test_talk_in_the_words_of_set_up_brings_no_toy_and_no_player(text):
    assert not changes(interpreter("en").understand(text, Context(stage="setup")))


def test_the_reason_for_a_yes_is_not_taken_for_a_move():
    reading = interpreter("en").understand("yes, he's just one string away", Context(awaiting="yes_no"))
    assert [command.intent for command in reading.commands] == ["yes"]
