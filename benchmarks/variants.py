"""The time to an answer with the plain system voice, and in Beast Fury."""

from benchmarks import latency
from benchmarks.report import Row
from benchmarks.tables import FURY, SKIRMISH


def measure(quick: bool) -> list[Row]:
    count, usual = latency.sentences(quick), latency.usual(quick)
    plain = latency.converse(latency.play(SKIRMISH, "--voice", "system", "--no-effects"), SKIRMISH, count)
    fury = latency.converse(latency.play(FURY), FURY, count)
    return [
        *latency.rows("pyttsx3, no effects", plain, latency.baseline(quick), 0.5),
        Row("Beast Fury: first word", fury.milliseconds("word"), usual.milliseconds("word"), "ms", "skirmish", 1.1),
        Row("Beast Fury: led to a shot", fury.shots, len(fury.answers), "", "sentences"),
        Row("Beast Fury: peak memory", fury.megabytes, usual.megabytes, "MB", "skirmish", 1.1),
    ]
