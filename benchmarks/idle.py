"""What listening to a quiet room costs."""

import time
from collections.abc import Sequence

from benchmarks import latency
from benchmarks.product import Program
from benchmarks.report import Row
from benchmarks.stage import Stage
from benchmarks.tables import SKIRMISH


def _percent_of_a_core(arguments: Sequence[str], seconds: float) -> float:
    with Stage(latency.room_noise()) as room, Program(arguments, room.env) as program:
        program.until("listening")
        program.settle()
        room.wait_for_silence()
        began, used = time.perf_counter(), program.cpu_seconds()
        time.sleep(seconds)
        program.so_far()  # raises if it has ended
        return 100 * (program.cpu_seconds() - used) / (time.perf_counter() - began)


def measure(quick: bool) -> list[Row]:
    seconds = 3 if quick else 12
    product = _percent_of_a_core(latency.play(SKIRMISH), seconds)
    return [
        Row("CPU while listening", product, 100, "%", "one core", 0.15),
        Row("CPU while listening", product, _percent_of_a_core(latency.stock(), seconds), "%", "stock", 1.3),
    ]
