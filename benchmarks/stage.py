"""Speaks into a virtual room in real time, and times the answers on a tape of that room.

What is played and what is taped have the room's own rate and format, so nothing is resampled, and subtracting the
one from the other leaves exactly the program's own sound, however noisy the room is.
"""

import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

import numpy as np
import soxr

from benchmarks.product import BenchmarkError
from gamemaster.audio.samples import RATE, Samples
from tests import virtual_room

ROOM_RATE = 48_000
HOP = ROOM_RATE // 200
NO_ANSWER_SECONDS = 6.0
_FULL_SCALE = 32_767
_AUDIBLE = 0.002
# A voice has its pitch down here. The cues have nothing, and effects only start together with a line's first word.
_VOICE_HERTZ = (70, 450)
_VOICED = 0.004
_FINISHED = round(0.7 * ROOM_RATE)  # the silence that ends an answer
_EARLY = ROOM_RATE // 4
_LONGEST_ANSWER_SECONDS = 90
_CHUNK = ROOM_RATE // 20


@dataclass(frozen=True)
class Answer:
    """Seconds after the end of speech. None when it never came."""

    sound: float | None
    word: float | None
    spoilt: bool = False

    def __str__(self) -> str:
        return "spoilt" if self.spoilt else "unanswered" if self.word is None else f"{1000 * self.word:.0f}"


def at_room_rate(sound: Samples, rate: int = RATE) -> Samples:
    return soxr.resample(sound, rate, ROOM_RATE)


def first_sound(sound: Samples) -> float | None:
    audible = np.flatnonzero(np.abs(sound) > _AUDIBLE)
    return int(audible[0]) / ROOM_RATE if len(audible) else None


def first_word(sound: Samples) -> float | None:
    window = np.hanning(6 * HOP)
    padded = np.pad(sound, (len(window) // 2, len(window)))
    spectra = np.fft.rfft(np.lib.stride_tricks.sliding_window_view(padded, len(window))[::HOP] * window)
    hertz = np.fft.rfftfreq(len(window), 1 / ROOM_RATE)
    low = np.abs(spectra[:, (_VOICE_HERTZ[0] <= hertz) & (hertz <= _VOICE_HERTZ[1])]).max(axis=1) * 2 / window.sum()
    voiced = np.flatnonzero(low > _VOICED)
    return int(voiced[0]) * HOP / ROOM_RATE if len(voiced) else None


class Stage:
    """The noise goes on from start to end, in a loop, with sentences mixed into it."""

    def __init__(self, noise: Samples) -> None:
        self._noise = at_room_rate(noise)
        self._speech = np.zeros(0, np.float32)
        self._played = bytearray()
        self._lock = threading.Lock()
        self._lag = 0  # samples by which the tape is ahead of what was played

    def __enter__(self) -> Self:
        if not virtual_room.AVAILABLE:
            raise BenchmarkError(f"the virtual room {virtual_room.MISSING}")
        self._room = virtual_room.VirtualRoom().__enter__()
        self.env = self._room.env
        raw = ["--raw", "--format=s16le", "--channels=1", f"--rate={ROOM_RATE}"]
        self._tape = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self._recorder = subprocess.Popen(
            ["parec", *raw, "--device=room.monitor", "--latency-msec=20"], stdout=self._tape, env=self.env
        )
        self._player = subprocess.Popen(
            ["pacat", *raw, "--device=room", "--latency-msec=300"],
            stdin=subprocess.PIPE,
            env=self.env,
            bufsize=0,
            pipesize=4 * _CHUNK,
        )
        threading.Thread(target=self._feed, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        for process in (self._player, self._recorder):
            process.kill()
            process.wait()
        self._room.__exit__()
        self._tape.close()

    def ask(self, speech: Samples, spoken_seconds: float) -> Answer:
        """`speech` may ring on in the room after the speaker has stopped. Returns when the answer is over."""
        with self._lock:
            start, self._speech = len(self._played) // 2, at_room_rate(speech)
        end = start + round(spoken_seconds * ROOM_RATE)
        # From a little before the end, since a program may answer before a last soft sound is over.
        watched = end - _EARLY
        heard = np.zeros(0, np.float32)
        while first_word(heard) is None and len(heard) < NO_ANSWER_SECONDS * ROOM_RATE:
            time.sleep(0.5)
            heard = self._own_sound(watched, self._taped())
        # If the program spoke during the sentence, or the room's playback stalled, there is no answer to time.
        spoilt = first_sound(self._own_sound(start, watched)) is not None
        self.wait_for_silence()
        if spoilt:
            return Answer(None, None, spoilt=True)
        times = (first_sound(heard), first_word(heard))
        sound, word = (None if seconds is None else seconds - _EARLY / ROOM_RATE for seconds in times)
        return Answer(sound, word)

    def wait_for_silence(self) -> None:
        """Call it before the first `ask`: it also brings the tape into step."""
        deadline = time.monotonic() + _LONGEST_ANSWER_SECONDS
        while not self._only_the_room_sounds():
            if time.monotonic() > deadline:
                raise BenchmarkError("the room never fell silent; on a busy machine its playback keeps stalling")
            time.sleep(0.2)

    def _feed(self) -> None:
        assert self._player.stdin
        with suppress(OSError):
            while True:
                with self._lock:
                    place = len(self._played) // 2
                    chunk = self._noise.take(np.arange(place, place + _CHUNK), mode="wrap")
                    speech, self._speech = self._speech[:_CHUNK], self._speech[_CHUNK:]
                    chunk[: len(speech)] += speech
                    data = (chunk.clip(-1, 1) * _FULL_SCALE).astype("<i2").tobytes()
                    self._played += data
                self._player.stdin.write(data)

    def _taped(self) -> int:
        """How far the tape has come, counted in samples played."""
        return self._tape.tell() // 2 - self._lag

    def _from_tape(self, start: int, end: int) -> Samples:
        return np.fromfile(self._tape.name, "<i2", max(0, end - start), offset=2 * start) / np.float32(_FULL_SCALE)

    def _from_played(self, start: int, end: int) -> Samples:
        with self._lock:
            return np.frombuffer(self._played[2 * start : 2 * end], "<i2") / np.float32(_FULL_SCALE)

    def _own_sound(self, start: int, end: int) -> Samples:
        played = self._from_played(start, end)
        return self._from_tape(start + self._lag, start + self._lag + len(played)) - played

    def _only_the_room_sounds(self) -> bool:
        """Looks for the end of the tape in what was played lately. Where it matches, that gives the lag."""
        start = self._tape.tell() // 2 - _FINISHED
        first = len(self._played) // 2 - _FINISHED - 2 * ROOM_RATE
        if min(start, first) < 0:
            return False
        tape, played = self._from_tape(start, start + _FINISHED), self._from_played(first, len(self._played) // 2)
        size = 1 << len(played).bit_length()
        likeness = np.fft.irfft(np.fft.rfft(played, size) * np.fft.rfft(tape, size).conj())
        energy = np.cumsum(np.square(played, dtype=np.float64))
        spans = energy[_FINISHED:] - energy[:-_FINISHED]
        place = int((2 * likeness[: len(spans)] - spans).argmax())  # the least squared difference
        if np.abs(tape - played[place : place + _FINISHED]).max() > _AUDIBLE / 4:
            return False
        self._lag = start - first - place
        return True
