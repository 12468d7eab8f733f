"""Confidence: accepts the likeliest meaning of an utterance as far as it has a clear lead, or rejects it."""

from rapidfuzz.distance import Levenshtein

from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.hypothesis import Hypothesis
from gamemaster.hearing.recognition import Recognition, common_ground, complete_action, grave
from gamemaster.hearing.rescoring import Weighed, meanings, ranked
from gamemaster.language.context import Reading

# The lead that a command needs over talk and over other kinds of command, and that a unit or number needs over others.
LEAD, GRAVE_LEAD, PART_LEAD = 0.3, 1.0, 0.5
# Over talk of known words that differs in at most this share of its sounds, as "shot" does from "shoots".
NEAR_TALK_LEAD, NEAR_TALK_APART = 1.5, 0.3
# Over a name that is one sound longer, which is easily lost: 이 번 may have been 일 번, but seldom the other way round.
LOST_SOUND_LEAD = 1.9
# Of one face of a die over another: nothing in the sentence backs it up. More, if Whisper did not write it unaided.
DIE_LEAD, REPAIRED_DIE_LEAD = 1.2, 1.5
# In log-probability, over the same sentence with a "not" that sounds much like one of its words.
NEGATION_LEAD = 3.0
# In log-probability, what a command may lose against talk with the same names, and against such talk of the past.
# It may lose more where Whisper is unsure of its own text, as in noise.
MOST_LOST, MOST_LOST_TO_PAST = 6.5, 3.0
# To do without a second pass, on top of the lead that is needed.
SURE_LEAD, SURE_APART = 2.6, 0.2
SURE_TALK_SOUNDS, SURE_TALK_SCORE_A_SOUND = 24, -0.25
# Talk that leads a command by less may yet turn out to be one.
PROMISING_LEAD = 1.5


def likeliest_command(found: list[Hypothesis], expectation: Expectation) -> Hypothesis | None:
    """None when talk is so far ahead that its rivals are not worth scoring."""
    weighed = ranked(found, expectation)
    near = (each for each in weighed if each.merit > weighed[0].merit - GRAVE_LEAD)
    return next((each.candidate for each in near if each.reading.commands), None)


def _needed_lead(best: Weighed, rival: Weighed, expectation: Expectation) -> float:
    commands = best.reading.commands
    is_die = any(command.intent == "roll" for command in commands)
    if not common_ground(best.reading, [rival.reading]).commands:
        return GRAVE_LEAD if grave(commands) or (is_die and best.candidate.distance > 1) else LEAD
    if is_die:
        return REPAIRED_DIE_LEAD if best.candidate.distance else DIE_LEAD
    ours, theirs = (expectation.spelling.sounds(each.candidate.text) for each in (best, rival))
    return LOST_SOUND_LEAD if len(theirs) > len(ours) and Levenshtein.distance(ours, theirs) <= 2 else PART_LEAD


def _may_be_talk(best: Weighed, weighed: list[Weighed], free: Hypothesis, expectation: Expectation) -> bool:
    sounds = expectation.spelling.sounds
    ours = sounds(best.candidate.text)
    for talk in (each for each in weighed if not each.reading.commands):
        text = talk.candidate.text
        apart = Levenshtein.distance(sounds(text), ours)
        is_near = talk.candidate is not free and apart <= NEAR_TALK_APART * len(ours)
        if is_near and best.merit - talk.merit < NEAR_TALK_LEAD:
            return True
        is_close = apart <= 2 and talk.candidate.score > best.candidate.score - NEGATION_LEAD
        if is_close and expectation.drops_negation(text, best.candidate.text):
            return True
    return False


def _overrules(best: Hypothesis, spliced: Hypothesis, free: Hypothesis, expectation: Expectation) -> bool:
    """The names make any sentence look like a command, so the words between them must stand by themselves."""
    is_past = expectation.drops_past(spliced.text, best.text)
    return spliced.score - best.score > (MOST_LOST_TO_PAST if is_past else max(MOST_LOST, -free.score))


def _talk(best: Weighed, lead: float, free: Hypothesis, expectation: Expectation) -> Recognition:
    length = len(expectation.spelling.sounds(free.text))
    sure = lead > SURE_LEAD and length >= SURE_TALK_SOUNDS and free.score > SURE_TALK_SCORE_A_SOUND * length
    text = best.candidate.text if best.reading.fragment else free.text
    return Recognition(text, Reading(fragment=expectation.read(text).fragment), sure, promising=lead < PROMISING_LEAD)


def judge(found: list[Hypothesis], expectation: Expectation) -> Recognition:
    free, weighed = found[0], ranked(found, expectation)
    best, *rivals = meanings(weighed)
    if not best.reading.commands:
        return _talk(best, best.merit - rivals[0].merit if rivals else float("inf"), free, expectation)
    spare = [(best.merit - each.merit - _needed_lead(best, each, expectation), each.reading) for each in rivals]
    agreed = common_ground(best.reading, [reading for more, reading in spare if more < 0])
    is_bent = any(_overrules(best.candidate, each, free, expectation) for each in found if each.is_spliced)
    if not agreed.commands or is_bent or _may_be_talk(best, weighed, free, expectation):
        return Recognition(free.text, Reading(), promising=True)
    text = best.candidate.text
    is_as_heard = best.candidate.distance <= SURE_APART * len(expectation.spelling.sounds(text))
    sure = all(more > SURE_LEAD for more, _ in spare) and is_as_heard and complete_action(agreed)
    return Recognition(text, agreed, sure, promising=True)
