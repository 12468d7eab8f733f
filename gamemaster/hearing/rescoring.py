"""Rescoring of Whisper's n-best list with a log-linear model. A difference in merit is about a log of odds."""

from dataclasses import dataclass, replace

import numpy as np

from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.hypothesis import CLEAR_SCORE, Hypothesis
from gamemaster.language.context import Reading

# A merit is a weighted sum of traits. `tools.fit_judge` fits the weights.
WEIGHTS = {
    "score": 0.368,
    "talk": -2.944,
    "talk_score_a_sound": -4.685,
    "unheard": -0.152,
    "odds": 0.255,
    "sounds": 0.29,
    "sounds_of_hangul": -0.124,
    "command": 0.934,
    "command_unheard": -0.015,
    "command_apart": -2.185,
    "weakest_word": 0.39,
    "unused_units": -0.974,
    "partial": -1.542,
    "die": 4.462,
}
# A word that is really there is at least this much likelier than after a hiss.
AUDIBLE_GAIN = 3.0
PHRASE_SOUNDS, LEAST_GAIN_A_SOUND = 8, 0.3
# The share of the free text's sounds that a command must have: the rest may be "...or what?"
LEAST_KEPT = 0.75
# A command that Whisper wrote clearly and unaided loses only so much for its rare words.
LEAST_CLEAR_ODDS = -26.0
# Above these scores, the free text's words are believed, and a "not" or "yesterday" in it.
LEGIBLE_SCORE, VETO_SCORE = -5.7, -8.0
# A free text whose odds lie this far below its repair's is made of misheard words.
STRANGE_ODDS = 12.0
# Above this score, a repair that names no further unit may lose only so much.
CERTAIN_SCORE, MOST_LOST = -1.8, 3.0


@dataclass(frozen=True)
class Weighed:
    merit: float
    candidate: Hypothesis
    reading: Reading


def talk_traits(free: Hypothesis, expectation: Expectation) -> dict[str, float]:
    """Of the free text as any talk at all, for which Whisper's own liking for words is the best guide."""
    return {
        "score": free.score,
        "talk": 1,
        "talk_score_a_sound": free.score / (len(expectation.spelling.sounds(free.text)) + 3),
    }


def traits(found: Hypothesis, expectation: Expectation) -> dict[str, float]:
    reading, sounds = expectation.read(found.text), len(expectation.spelling.sounds(found.text))
    known = {
        "score": found.score,
        "unheard": found.unheard,
        "odds": found.odds,
        "sounds": sounds,
        "sounds_of_hangul": sounds * (expectation.spelling.lang == "ko"),
    }
    if not reading.commands:
        return known
    used = sum(bool(command.actor) + bool(command.target) + len(command.unsure) for command in reading.commands)
    return known | {
        "command": 1,
        "command_unheard": found.unheard,
        "command_apart": found.distance / max(1, sounds),
        "weakest_word": min(0, found.least_gain - AUDIBLE_GAIN),
        "unused_units": max(0, expectation.units_named(found.text) - used),
        "partial": not reading.whole,
        "die": any(command.intent == "roll" for command in reading.commands),
    }


def _is_imagined(found: Hypothesis, expectation: Expectation) -> bool:
    """In noise Whisper writes its favourite phrases, such as "one, two, three", as readily as after a hiss."""
    sounds = len(expectation.spelling.sounds(found.text))
    return sounds >= PHRASE_SOUNDS and found.score - found.unheard < LEAST_GAIN_A_SOUND * sounds


def _is_clear_command(free: Hypothesis, expectation: Expectation) -> bool:
    reading = expectation.read(free.text)
    return free.score > CLEAR_SCORE and reading.whole and bool(reading.commands)


def _is_bent(found: Hypothesis, free: Hypothesis, expectation: Expectation) -> bool:
    """Whether a repair leaves out much of the speech, overrules what was clear, or drops a word that marks talk."""
    kept, heard = (len(expectation.spelling.sounds(each.text)) for each in (found, free))
    if heard - kept >= PHRASE_SOUNDS and kept < LEAST_KEPT * heard:
        return True
    if free.score > CERTAIN_SCORE and free.score - found.score > MOST_LOST and not expectation.read(free.text).commands:
        ours, theirs = expectation.units_named(found.text), expectation.units_named(free.text)
        if 0 < ours <= theirs:
            return True
    is_legible = free.score > LEGIBLE_SCORE and free.odds > found.odds - STRANGE_ODDS
    if is_legible and expectation.drops_past(free.text, found.text):
        return True
    return free.score > VETO_SCORE and expectation.cuts_veto(free.text, found.text)


def _merit(values: dict[str, float]) -> float:
    return sum(WEIGHTS[trait] * value for trait, value in values.items())


def ranked(found: list[Hypothesis], expectation: Expectation) -> list[Weighed]:
    free, *others = found
    weighed = [Weighed(_merit(talk_traits(free, expectation)), free, Reading())]
    if _is_clear_command(free, expectation):
        others = [each if each.distance else replace(each, odds=max(each.odds, LEAST_CLEAR_ODDS)) for each in others]
    for each in others:
        reading = expectation.read(each.text)
        is_barred = reading.commands and (_is_imagined(each, expectation) or _is_bent(each, free, expectation))
        if not (is_barred or each.is_spliced):
            weighed.append(Weighed(_merit(traits(each, expectation)), each, reading))
    return sorted(weighed, key=lambda each: -each.merit)


def meanings(weighed: list[Weighed]) -> list[Weighed]:
    """The best sentence for each meaning, with the merit of all that mean the same. All talk is one meaning."""
    pooled: dict[object, Weighed] = {}
    for each in weighed:
        if best := pooled.get(each.reading.commands):
            pooled[each.reading.commands] = replace(best, merit=float(np.logaddexp(best.merit, each.merit)))
        else:
            pooled[each.reading.commands] = each
    return sorted(pooled.values(), key=lambda each: -each.merit)
