"""The time to an answer with no Vosk model, in Korean and in Russian."""

from benchmarks import latency
from benchmarks.product import PLAY
from benchmarks.report import Row
from benchmarks.tables import RUSSIAN, SKIRMISH


def measure(quick: bool) -> list[Row]:
    rows = []
    for game in (SKIRMISH, RUSSIAN):
        arguments = [*PLAY, *game.arguments, "--terse", "--lang", game.lang, "--engine", "whisper"]
        run = latency.converse(arguments, game, latency.sentences(quick))
        rows += latency.rows(f"Whisper alone, {game.lang}", run, latency.baseline(quick), 0.5)
    return rows
