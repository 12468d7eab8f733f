import gc
import weakref
from dataclasses import replace

import pytest

from gamemaster.folders import LANGUAGES
from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.lm import rivals
from gamemaster.hearing.lm.bigrams import BigramModel
from gamemaster.hearing.lm.lexicon import pronunciations
from gamemaster.hearing.lm.respelling import Respeller
from gamemaster.hearing.lm.rivals import spliced
from gamemaster.hearing.spelling import spelling_of
from gamemaster.hearing.whisper.lookahead import Lookahead
from gamemaster.house.armies import read_table
from gamemaster.language.context import Context
from gamemaster.language.interpreter import Interpreter
from gamemaster.rules.commands import Shoot
from gamemaster.rules.styles import STYLES
from tools import word_pairs

KOREAN = Interpreter("ko", read_table("skirmish", "soldier:기린,sniper", "soldier:뽀로로,robot", "ko"))


def expecting(**context):
    return Expectation(KOREAN, Context(**context), spelling_of("ko"))


def odds(**context):
    return BigramModel(expecting(**context).repertoire, spelling_of("ko"))


def test_a_dropped_lookahead_frees_its_model_without_the_collector():
    lookahead = Lookahead(odds(), None, spelling_of("ko"))
    model = weakref.ref(lookahead.odds)
    gc.disable()
    try:
        del lookahead
        assert model() is None
    finally:
        gc.enable()


def test_what_may_follow_a_word_adds_up_to_one():
    model = odds()
    words = [*pronunciations(spelling_of("ko")), *model.own_words]
    for word in ("", "기린이", "쏜다"):
        left, followers = model.after(word)
        assert left * sum(map(model.alone, words)) + sum(followers.values()) == pytest.approx(1)


def test_a_moment_holds_only_the_words_that_the_shared_lexicon_lacks():
    model, lexicon = odds(awaiting="yes_no"), pronunciations(spelling_of("ko"))
    assert "뽀로로" in model.own_words - lexicon.keys()
    assert model.knows("쏜다") and model.own_words.isdisjoint(lexicon)
    assert len(model.own_words) < len(lexicon) / 5


def test_a_usual_order_is_likelier_than_a_jumble_or_an_unknown_word():
    usual, jumble, unknown = map(
        odds().of_text, ["기린이 뽀로로를 쏜다", "쏜다 를 기린이 뽀로로", "기린이 뽀로로를 쀍뷁"]
    )
    assert usual > max(jumble, unknown) + 10


def test_what_is_legal_does_not_change_the_odds():
    assert expecting(turn="red").repertoire == expecting(turn="blue", out=frozenset({"red.sniper"})).repertoire


def test_an_awaited_die_makes_every_face_likelier_and_favours_none():
    faces = spelling_of("ko").faces[0]
    awaited = [odds(awaiting="die").of_text(face) for face in faces]
    assert min(awaited) > max(map(odds().of_text, faces))
    assert max(awaited) - min(awaited) < 0.25


def test_a_transcript_is_respelt_across_its_spaces():
    assert Respeller(odds(), spelling_of("ko")).respellings("길이니 보로 로를 손다")[0] == "기린이 뽀로로를 쏜다"


def test_a_splice_takes_the_names_from_the_command_and_the_rest_as_heard():
    assert spliced("기린이 뽀로로를 쏜다", "어제 길이니 보로로를 만났다", expecting()) == "어제 기린이 뽀로로를 만났다"
    assert spliced("취소", "채소", expecting()) == ""


def test_a_command_must_beat_its_negation_its_past_and_its_conditional():
    found = rivals.of("기린이 뽀로로를 쏜다", None, expecting())
    assert {"기린이 뽀로로를 안 쏜다", "기린이 뽀로로를 쐈다", "기린이 뽀로로를 쏘면"} <= set(found)


def test_a_wrong_ending_on_a_name_is_no_rival_but_one_on_the_verb_is():
    russian = Interpreter("ru", read_table("skirmish", "soldier:пантера", "soldier:тигр", "ru"))
    expectation, command = Expectation(russian, Context(), spelling_of("ru")), "пантера стреляет в тигра"
    assert rivals.only_misinflects("пантеру стреляет в тигра", command, expectation)
    assert not rivals.only_misinflects("пантера стреляют в тигра", command, expectation)


def test_the_expected_answers_follow_the_question_and_not_what_is_legal():
    assert {"기린", "뽀로로", "로봇"} <= set(expecting(awaiting="target", out=frozenset({"blue.robot"})).answers)
    assert {"응", "아니", "여섯"} <= set(expecting(awaiting="yes_no", proposing=True, behind="die").answers)
    assert expecting().answers == ()


def test_word_pairs_are_counted_without_the_names_of_the_test_toys():
    lines = dict(line.split("\t") for line in word_pairs.table("en").splitlines())
    assert "shoots:" in lines["{unit}"]
    assert "dinosaur" not in lines


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_toy_is_expected_to_attack_in_its_own_way_which_has_its_near_misses(lang):
    table = read_table("skirmish", "sniper", "robot", lang)
    for style in STYLES:
        interpreter = Interpreter(lang, table.with_figure(replace(table.figure("red.sniper"), style=style)))
        sentence = interpreter.say(Shoot("red.sniper", "blue.robot", name=style)).lower()
        expectation = Expectation(interpreter, Context(), spelling_of(lang))
        assert sentence in expectation.repertoire.plain
        talk = spelling_of(lang).near_misses_of(sentence)
        assert any(not expectation.read(each).commands for each in talk), sentence


def test_a_theme_adds_its_attack_to_the_plain_shot():
    snowy = Interpreter("ko", replace(KOREAN.table, theme="snowballs"))
    plain = Expectation(snowy, Context(), spelling_of("ko")).repertoire.plain
    assert {"기린이 뽀로로를 쏜다", "기린이 뽀로로에게 눈덩이를 던진다"} <= set(plain)


@pytest.mark.parametrize("awaiting", ["reach", "mission"])
def test_the_answers_to_a_question_are_expected_behind_a_proposal_too(awaiting):
    answers = KOREAN.answers(Context(awaiting=awaiting))
    assert answers
    assert set(answers) <= set(expecting(awaiting=awaiting).answers)
    assert set(answers) <= set(expecting(awaiting="yes_no", proposing=True, behind=awaiting).answers)
