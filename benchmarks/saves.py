"""How resuming grows with the game and with the number of finished games, and what saving adds to an answer."""

import os
import shutil
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks import latency
from benchmarks.product import PLAY, ROOT, BenchmarkError, Program
from benchmarks.report import Row
from benchmarks.tables import SKIRMISH
from gamemaster import folders
from gamemaster.session.saving import saves

USUAL_COMMANDS = 60
MANY_GAMES = 2000
_FINISHED_BY_THE_RELEASE = ROOT / "tests" / "formats" / "finished-v1.game"
_TYPED = (*PLAY, "--text", "-", "--mute")


def _answer_milliseconds(program: Program, sentence: str) -> float:
    began = time.perf_counter()
    program.send(f"{sentence}\n".encode())
    return 1000 * (program.until("shot", 20)[-1]["at"] - began)


def _play(home: Path, commands: int) -> list[float]:
    """Leaves a save. Returns, for each command, how much later it was answered than by a copy that saves nothing."""
    arguments = (*_TYPED, *SKIRMISH.arguments)
    with Program(arguments, home=home) as saving, Program([*arguments, "--no-save"]) as not_saving:
        for program in (saving, not_saving):
            program.until("said")
        return [
            _answer_milliseconds(saving, sentence) - _answer_milliseconds(not_saving, sentence)
            for sentence in islice(cycle(SKIRMISH.sentences), commands)
        ]


def _reading_milliseconds(home: Path, commands: int) -> float:
    with patch.dict(os.environ, GAMEMASTER_HOME=str(home)):
        began = time.perf_counter()
        save = saves.to_resume(print)
        took = time.perf_counter() - began
    if len(save.lines) < commands:
        raise BenchmarkError(f"the save holds {len(save.lines)} entries of {commands}")
    return 1000 * took


def _launch_seconds(home: Path) -> float:
    with Program([*_TYPED, "--resume"], home=home) as program:
        return program.until("recap")[-1]["at"] - program.launched


def _old_home(home: Path, finished: int) -> Path:
    """Nothing but saves of version 1. An unfinished game is the oldest, so `--resume` must pass all the others."""
    (home / "games").mkdir(parents=True)
    unfinished = _FINISHED_BY_THE_RELEASE.with_name("game-v1.game")
    for number, sample in enumerate([unfinished, *[_FINISHED_BY_THE_RELEASE] * finished]):
        save = shutil.copyfile(sample, home / "games" / f"{number:05}.game")
        os.utime(save, (1.7e9 + number,) * 2)
    return home


def _first_words_seconds(home: Path, arguments: tuple[str, ...], first_time: bool) -> float:
    for remembered in home.glob("*.json") if first_time else ():
        remembered.unlink()
    with Program([*_TYPED, *arguments], home=home) as program:
        return program.until("said")[-1]["at"] - program.launched


def _answer_from_the_record_seconds(home: Path) -> float:
    with Program(_TYPED, home=home) as program:
        program.until("asked")
        began = time.perf_counter()
        program.send("어제 누가 이겼어\n".encode())
        return program.until("record")[-1]["at"] - began


def _with_many_games(scratch: Path, quick: bool) -> list[Row]:
    many = MANY_GAMES // 20 if quick else MANY_GAMES
    homes = [_old_home(scratch / f"old{count}", count) for count in (many, 1)]
    rows, starts = [], 1 if quick else 21
    for first_time in (True,) if quick else (True, False):
        for what, arguments in (("a start", ()), ("--resume", ("--resume",))):
            runs = [[_first_words_seconds(h, arguments, first_time) for h in homes] for _ in range(starts)]
            label = f"{what} with {many} finished games" + (", first in an old home" if first_time else "")
            rows.append(Row(label, *map(median, zip(*runs, strict=True)), "s", "with one", None if quick else 1.2))
        for nth in ("first", "next") if first_time and not quick else ():
            took = map(_answer_from_the_record_seconds, homes)
            rows.append(Row(f"the {nth} question to a record of {many} games", *took, "s", "of one"))
    return rows


def measure(quick: bool) -> list[Row]:
    usual = USUAL_COMMANDS // 5 if quick else USUAL_COMMANDS
    folders.cache().mkdir(parents=True, exist_ok=True)
    # Not the temporary folder, which may be in memory, where waiting for the disk costs nothing.
    with tempfile.TemporaryDirectory(dir=folders.cache()) as scratch:
        games = {Path(scratch) / "long": 10 * usual, Path(scratch) / "usual": usual}
        added = [cost for home, commands in games.items() for cost in _play(home, commands)]
        readings = [[_reading_milliseconds(*game) for game in games.items()] for _ in range(3 if quick else 9)]
        launches = [[_launch_seconds(home) for home in games] for _ in range(1 if quick else 3)]
        many_games = _with_many_games(Path(scratch), quick)
    answer = latency.usual(quick).milliseconds("word")
    return [
        Row(
            f"reading a save of {10 * usual} commands",
            *map(median, zip(*readings, strict=True)),
            "ms",
            f"of {usual}",
            12,
        ),
        Row("launch to the recap of that game", *map(median, zip(*launches, strict=True)), "s", f"of {usual}", 10),
        Row("what saving adds", median(added), answer, "ms", "a spoken answer", 0.05),
        *many_games,
    ]
