"""What listening to a quiet room costs."""

import time
from collections.abc import Sequence

from benchmarks import latency
from benchmarks.product import Program
from benchmarks.report import Row
from benchmarks.stage import Stage
from benchmarks.tables import SKIRMISH


def _percents_of_a_core(arguments: Sequence[str], spans: Sequence[float]) -> list[float]:
    """In each of these spans of seconds, one after another, from the narrator's last word."""
    percents = []
    with Stage(latency.room_noise()) as room, Program(arguments, room.env) as program:
        program.until("listening")
        program.settle()
        room.wait_for_silence()
        for seconds in spans:
            began, used = time.perf_counter(), program.cpu_seconds()
            time.sleep(seconds)
            program.so_far()  # raises if it has ended
            percents.append(100 * (program.cpu_seconds() - used) / (time.perf_counter() - began))
    return percents


def measure(quick: bool) -> list[Row]:
    # The echo canceller runs on for three seconds, which weigh much in the first span.
    spans = (3, 1) if quick else (12, 40)
    (first, later), stock = (_percents_of_a_core(each, spans) for each in (latency.play(SKIRMISH), latency.stock()))
    return [
        Row("CPU while listening", first, 100, "%", "one core", 0.15),
        Row("CPU while listening", first, stock[0], "%", "stock", 1.3),
        Row("CPU as the quiet goes on", later, stock[1], "%", "stock", 1.3),
    ]
