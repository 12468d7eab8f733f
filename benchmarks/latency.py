"""From the end of a spoken command to the answer's first sound and first word, and peak memory."""

import re
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache

import numpy as np

from benchmarks import stage
from benchmarks.product import PLAY, BenchmarkError, Program, vosk_model
from benchmarks.report import Row
from benchmarks.stage import Answer, Stage
from benchmarks.tables import FURY, SKIRMISH, Endless
from gamemaster.audio.samples import RATE, Samples
from gamemaster.audio.sound import SPEECH_RATE
from gamemaster.speaking.effects import effect
from tools import rooms, voices

MOST_MEGABYTES = 1500
_VOICES = ("mbrola:mid", "mbrola:light")
_LOUDNESS = 0.05
_QUIET_DB, _NOISY_DB = 40, 10
_TRIES = 3


@dataclass(frozen=True)
class Run:
    answers: list[Answer]
    shots: int  # sentences that led to a shot, and not to a question, a refusal or silence
    megabytes: float

    def milliseconds(self, what: str, percentile: float = 50) -> float:
        times = [seconds for answer in self.answers if (seconds := getattr(answer, what)) is not None]
        if not times:
            raise BenchmarkError("no sentence was answered")
        return 1000 * float(np.percentile(times, percentile))


def room_noise(noisy: bool = False) -> Samples:
    if not noisy:
        return rooms.noise("fan", 20 * RATE, 0) * _LOUDNESS * 10 ** (-_QUIET_DB / 20)
    kinds = [rooms.noise(kind, 7 * RATE, seed) for seed, kind in enumerate(rooms.NOISES)]
    return np.concatenate(kinds) * _LOUDNESS * 10 ** (-_NOISY_DB / 20)


def _spoken(sentence: str, number: int, noisy: bool) -> tuple[Samples, float]:
    dry = voices.speak(sentence, "ko", _VOICES[number % len(_VOICES)])
    sound = np.convolve(dry, rooms.impulse_response(number)) if noisy else dry
    return sound * _LOUDNESS / sound[: len(dry)].std(), len(dry) / RATE


def converse(
    arguments: Sequence[str],
    game: Endless,
    count: int,
    noisy: bool = False,
    meanwhile: Callable[[], AbstractContextManager[object]] = nullcontext,
) -> Run:
    """Like a family, it lets each answer finish, and says a sentence again when no shot came of it."""
    answers, shots, place, tries = [], 0, 0, 0
    with Stage(room_noise(noisy)) as room, Program(arguments, room.env) as program:
        program.until("listening")
        with meanwhile():
            program.settle()
            room.wait_for_silence()
            for number in range(count):
                answers.append(room.ask(*_spoken(game.sentences[place % len(game.shots)], number, noisy)))
                shot = any(event["event"] == "shot" for event in program.so_far())
                shots += shot
                place, tries = (place + 1, 0) if shot or tries + 1 == _TRIES else (place, tries + 1)
        print("first words, in ms:", *answers, file=sys.stderr, flush=True)
        return Run(answers, shots, program.peak_megabytes)


def play(game: Endless, *more: str) -> list[str]:
    return [*PLAY, *game.arguments, "--model", vosk_model(), *more]


def sentences(quick: bool) -> int:
    return 2 if quick else 12


@cache
def usual(quick: bool) -> Run:
    """The default settings in a quiet room. It is also "the time of an answer" of other benchmarks."""
    for cue in ("accepted", "thinking"):
        if stage.first_word(stage.at_room_rate(effect(cue), SPEECH_RATE)) is not None:
            raise BenchmarkError(f'the cue "{cue}" would be taken for a word')
    return converse(play(SKIRMISH), SKIRMISH, sentences(quick))


def stock() -> list[str]:
    # Vosk's Korean vocabulary holds particles as words of their own.
    listed = (re.sub(r"(\w) ", r" \1 ", sentence) for sentence in SKIRMISH.sentences)
    return ["-m", "benchmarks.stock", vosk_model(), *listed]


def _rows(name: str, run: Run, base: Run, median: float | None, tail: float | None, sound: float | None) -> list[Row]:
    word = base.milliseconds("word")
    return [
        Row(f"{name}: first sound", run.milliseconds("sound"), base.milliseconds("sound"), "ms", "stock", sound),
        Row(f"{name}: first word", run.milliseconds("word"), word, "ms", "stock", median),
        Row(f"{name}: first word, p95", run.milliseconds("word", 95), word, "ms", "stock's median", tail),
        Row(f"{name}: led to a shot", run.shots, len(run.answers), "", "sentences"),
        Row(f"{name}: peak memory", run.megabytes, base.megabytes, "MB", "stock"),
    ]


def measure(quick: bool) -> list[Row]:
    count = sentences(quick)
    base = converse(stock(), SKIRMISH, count)
    quiet = usual(quick)
    plain = converse(play(SKIRMISH, "--voice", "system", "--no-effects"), SKIRMISH, count * 2 // 3)
    noisy = converse(play(SKIRMISH), SKIRMISH, count * 5 // 3, noisy=True)
    fury = converse(play(FURY), FURY, count)
    whisper = converse([*PLAY, *SKIRMISH.arguments, "--engine", "whisper"], SKIRMISH, count * 2 // 3)
    most_memory = max(run.megabytes for run in (quiet, plain, noisy, fury, whisper))
    return [
        *_rows("quiet, best voice, effects", quiet, base, 0.5, None, 1),
        *_rows("quiet, pyttsx3, no effects", plain, base, 0.5, None, 1),
        *_rows("noisy room", noisy, base, None, 2, None),
        *_rows("Whisper alone", whisper, base, None, None, None),
        Row("Beast Fury: first word", fury.milliseconds("word"), quiet.milliseconds("word"), "ms", "skirmish", 1.1),
        Row("Beast Fury: led to a shot", fury.shots, len(fury.answers), "", "sentences"),
        Row("Beast Fury: peak memory", fury.megabytes, quiet.megabytes, "MB", "skirmish", 1.1),
        Row("most memory of any run", most_memory, MOST_MEGABYTES, "MB", "the limit", 1),
    ]
