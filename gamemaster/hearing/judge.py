"""Chooses between the sentences that Whisper found for an utterance, or takes none."""

from dataclasses import replace

from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.verdict import Verdict, grave
from gamemaster.hearing.whisper_search import Candidate
from gamemaster.language.context import Reading

BONUS = {"free": 0.0, "words": 3.0, "phrases": 5.0}
LEAD = 1.5


def judge(candidates: list[Candidate], expectation: Expectation, seconds: float, hint: str | None = None) -> Verdict:
    free = candidates[0]
    ranked = sorted(candidates, key=lambda found: -found.score - BONUS[found.origin])
    best = ranked[0]
    reading = expectation.read(best.text)
    rivals = [found for found in ranked if expectation.read(found.text).commands != reading.commands]
    lead = best.score + BONUS[best.origin] - max((f.score + BONUS[f.origin] for f in rivals), default=-99)
    if not reading.commands:
        return Verdict(free.text, reading)
    if lead < LEAD * (2 if grave(reading.commands) else 1) or best.score < -15:
        return Verdict(free.text, Reading(), promising=True)
    return replace(Verdict(best.text, reading, promising=True), sure=lead > 4 and best.score > -4)
