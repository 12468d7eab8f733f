"""A typed game's start, beside the first release's, and its answers, in the grammar and behind it."""

import io
import os
import subprocess
import tarfile
import tempfile
import time
from statistics import median

from benchmarks.product import ROOT, BenchmarkError, Program
from benchmarks.report import Row
from gamemaster.folders import GRAMMARS, LANGUAGES
from tools.sentences import ARMIES, TOYS, cases

FIRST_RELEASE = "deabd21"
LIMIT_MILLISECONDS = 150


def _playing(lang: str) -> list[str]:
    red, blue = (army.format(*TOYS[lang]) for army in ARMIES["skirmish"])
    table = ["--lang", lang, "--red", red, "--blue", blue]
    return ["-P", "-m", "gamemaster", "play", "--json", "--mute", "--text", "-", "--seed", "1", *table]


def _start_seconds(lang: str, checkout: str) -> float:
    with Program(_playing(lang), {**os.environ, "PYTHONPATH": checkout}) as program:
        return program.until("said")[-1]["at"] - program.launched


def _answer_milliseconds(lang: str, count: int) -> list[float]:
    """To the first line of narration, or to the verdict on talk. The first answer loads the classifier."""
    found = [case.text for path in sorted((GRAMMARS / lang / "examples").iterdir()) for case in cases(path)]
    times = []
    with Program(_playing(lang), {**os.environ, "PYTHONPATH": str(ROOT)}) as program:
        program.until("said")
        for sentence in found[:: len(found) // count]:
            time.sleep(0.05)
            program.so_far()
            began = time.perf_counter()
            program.send(f"{sentence}\n".encode())
            events = program.until(("heard", "ignored"))
            time.sleep(0.1)
            events += program.so_far()
            times.append(1000 * (next((e for e in events if e["event"] == "said"), events[0])["at"] - began))
    return times


def measure(quick: bool) -> list[Row]:
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise BenchmarkError(f"commit {FIRST_RELEASE} is not in this clone")
    rows = []
    with tempfile.TemporaryDirectory() as released, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(released, filter="data")
        for lang in LANGUAGES:
            # The first round only fills the caches.
            rounds = [[_start_seconds(lang, each) for each in (str(ROOT), released)] for _ in range(2 if quick else 4)]
            now, before = map(median, zip(*rounds[1:], strict=True))
            times = _answer_milliseconds(lang, 10 if quick else 80)
            rows += [
                Row(f"{lang}: start", now, before, "s", "the first release", 1),
                Row(f"{lang}: answer, median", median(times), LIMIT_MILLISECONDS, "ms", "the limit", 1),
                Row(f"{lang}: answer, slowest", max(times), LIMIT_MILLISECONDS, "ms", "the limit", 1),
            ]
    return rows
