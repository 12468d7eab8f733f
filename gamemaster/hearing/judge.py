"""Chooses between the sentences that Whisper scored for an utterance, or takes none."""

from rapidfuzz.distance import Levenshtein

from gamemaster.hearing.candidates import Candidate
from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.repair import repairer_of
from gamemaster.hearing.spelling import folded, plain
from gamemaster.hearing.verdict import Verdict, common_ground, complete_action, grave
from gamemaster.language.context import Reading
from gamemaster.language.inflection import inflection_of

# A candidate's merit is a weighted sum of its traits, fitted so that a difference in merit is about a log of odds.
WEIGHTS = {
    "score": 0.29,
    "unheard": -0.1,
    "unheard_unknown": 0.17,
    "distance": -0.17,
    "common": 0.4,
    "rare": -0.32,
    "unknown": 0.17,
    "command": 4.55,
    "plain": 2.7,
    "partial": -2.1,
    "grave": -2.09,
    "several": -0.15,
    "face": 0.68,
    "command_apart": -3.37,
}
# The lead that a command needs over talk and over other kinds of command, and that a unit or number needs over others.
LEAD, GRAVE_LEAD, PART_LEAD = 0.4, 0.8, 0.8
# Over a name that is one sound longer, which is easily lost: 이 번 may have been 일 번, but seldom the other way round.
LOST_SOUND_LEAD = 2.2
# Of one face of a die over another: nothing in the sentence backs it up.
DIE_LEAD = 1.5
# In log-probability, over the same sentence with a "not" that sounds much like one of its words.
NEGATION_LEAD = 3.0
# To do without a second opinion.
SURE_LEAD, SURE_APART = 3.0, 0.2
SURE_TALK_SOUNDS, SURE_TALK_SCORE_A_SOUND = 24, -0.25
# Above these scores, the free text's words are believed, and a "not" or "yesterday" in it.
LEGIBLE_SCORE, VETO_SCORE = -5.7, -8.0
# Above this one, a repair that names no further unit may lose only so much.
CERTAIN_SCORE, MOST_LOST = -2.2, 3.0
# A word that scores this low must at least be likelier than after silence, by these margins.
FAINT_WORD, LEAST_GAIN_IF_LEGIBLE, LEAST_GAIN = -9.5, 4.0, -3.0
# Below this merit even the best candidate is a guess at noise.
LEAST_MERIT = 0.3


def traits(found: Candidate, expectation: Expectation) -> dict[str, float]:
    reading, sounds = expectation.read(found.text), expectation.spelling.sounds(found.text)
    length, is_command = max(1, len(sounds)), bool(reading.commands)
    return {
        "score": found.score,
        "unheard": found.unheard,
        "unheard_unknown": found.unheard * min(1, found.makeup.unknown / length),
        "distance": found.distance,
        "common": found.makeup.common,
        "rare": found.makeup.rare,
        "unknown": found.makeup.unknown,
        "command": is_command,
        "command_apart": is_command * found.distance / length,
        "plain": repairer_of(expectation.repertoire, expectation.spelling).is_plain(sounds),
        "face": plain(found.text) in expectation.faces + expectation.reports,
        "partial": is_command and not reading.whole,
        "grave": grave(reading.commands),
        "several": len(reading.commands) > 1,
    }


def _is_bent(found: Candidate, free: Candidate, expectation: Expectation) -> bool:
    """Whether a repair puts in a word that is not there, or takes out one that makes the sentence talk."""
    legible = free.score > LEGIBLE_SCORE
    least_gain = LEAST_GAIN_IF_LEGIBLE if legible else LEAST_GAIN
    if any(score < FAINT_WORD and gain < least_gain for score, gain in found.words):
        return True
    if free.score > CERTAIN_SCORE and free.score - found.score > MOST_LOST and not expectation.read(free.text).commands:
        ours, theirs = (len(expectation.interpreter.mentions(plain(each.text))) for each in (found, free))
        if 0 < ours <= theirs:
            return True
    classes = inflection_of(expectation.spelling.lang).classes
    lost = [word for word in plain(free.text).split() if folded(word) not in folded(found.text)]
    if legible and free.makeup.unknown <= found.makeup.unknown and any("PAST" in classes(word) for word in lost):
        return True
    return free.score > VETO_SCORE and expectation.drops_veto(free.text, found.text)


def ranked(found: list[Candidate], expectation: Expectation) -> list[tuple[float, Candidate]]:
    free = found[0]
    merits = [
        (sum(WEIGHTS[trait] * value for trait, value in traits(each, expectation).items()), each)
        for each in found
        if each is free or not _is_bent(each, free, expectation)
    ]
    return sorted(merits, key=lambda pair: -pair[0])


def likeliest_command(found: list[Candidate], expectation: Expectation) -> Candidate | None:
    """None when talk is so far ahead that its rivals are not worth scoring."""
    merits = ranked(found, expectation)
    near = (each for merit, each in merits if merit > merits[0][0] - GRAVE_LEAD)
    return next((each for each in near if expectation.read(each.text).commands), None)


def judge(found: list[Candidate], expectation: Expectation) -> Verdict:
    free, sounds = found[0], expectation.spelling.sounds
    (top, best), *others = ranked(found, expectation)
    reading = expectation.read(best.text)
    rivals = [(top - merit, each) for merit, each in others if expectation.read(each.text).commands != reading.commands]
    lead = rivals[0][0] if rivals else float("inf")
    if not reading.commands:
        length = len(sounds(free.text))
        sure = lead > SURE_LEAD and length >= SURE_TALK_SOUNDS and free.score > SURE_TALK_SCORE_A_SOUND * length
        return Verdict(best.text if reading.fragment else free.text, reading, sure)

    def needed(rival: Candidate) -> float:
        if any(command.intent == "roll" and command.value for command in reading.commands):
            return DIE_LEAD if common_ground(reading, [expectation.read(rival.text)]).commands else LEAD
        if not common_ground(reading, [expectation.read(rival.text)]).commands:
            return GRAVE_LEAD if grave(reading.commands) else LEAD
        ours, theirs = sounds(best.text), sounds(rival.text)
        return LOST_SOUND_LEAD if len(theirs) > len(ours) and Levenshtein.distance(ours, theirs) <= 2 else PART_LEAD

    agreed = common_ground(
        reading, [expectation.read(rival.text) for behind, rival in rivals if behind < needed(rival)]
    )
    may_be_negated = any(
        each.score > best.score - NEGATION_LEAD
        and expectation.drops_veto(each.text, best.text)
        and Levenshtein.distance(sounds(each.text), sounds(best.text)) <= 2
        for _, each in rivals
    )
    if not agreed.commands or top < LEAST_MERIT or may_be_negated:
        return Verdict(free.text, Reading(), promising=True)
    sure = lead > SURE_LEAD and best.distance <= SURE_APART * len(sounds(best.text)) and complete_action(agreed)
    return Verdict(best.text, agreed, sure, promising=True)
