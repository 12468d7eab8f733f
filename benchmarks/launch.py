"""From launch to listening, beside loading the Korean Vosk model alone."""

from collections.abc import Mapping, Sequence
from statistics import median

from benchmarks import latency
from benchmarks.product import PLAY, Program, vosk_model
from benchmarks.report import Row
from benchmarks.stage import Stage

_LOAD_ALONE = """import sys, vosk; vosk.Model(sys.argv[1]); print('{"event": "listening"}', flush=True)"""


def _seconds(arguments: Sequence[str], env: Mapping[str, str]) -> float:
    with Program(arguments, env) as program:
        return program.until("listening")[-1]["at"] - program.launched


def measure(quick: bool) -> list[Row]:
    programs = ([*PLAY, "--model", vosk_model()], ["-c", _LOAD_ALONE, vosk_model()])
    with Stage(latency.room_noise()) as room:
        # The first round only fills the disk's cache.
        rounds = [[_seconds(arguments, room.env) for arguments in programs] for _ in range(2 if quick else 5)][1:]
    product, alone = map(median, zip(*rounds, strict=True))
    return [Row("launch to listening", product, alone, "s", "Vosk's model alone", 1.3)]
