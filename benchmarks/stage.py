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
from gamemaster.hearing.heard import RATE, Samples
from tests import virtual_room

ROOM_RATE = 48_000
HOP = ROOM_RATE // 200
NO_ANSWER_SECONDS = 6.0
_FULL_SCALE = 32_767
_AUDIBLE = 0.002
# A voice has its pitch down here. The cues have nothing, and effects only start together with a line's first word.
_VOICE_HERTZ = (70, 450)
_VOICED = 0.004
_FINISHED_SECONDS = 0.7
_LONGEST_ANSWER_SECONDS = 90
_CHUNK = ROOM_RATE // 20


@dataclass(frozen=True)
class Answer:
    """Seconds after the end of speech. None when it never came."""

    sound: float | None
    word: float | None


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
            ["pacat", *raw, "--device=room", "--latency-msec=200"],
            stdin=subprocess.PIPE,
            env=self.env,
            bufsize=0,
            pipesize=4 * _CHUNK,
        )
        threading.Thread(target=self._feed, daemon=True).start()
        time.sleep(1.5)
        # From the very start, the noise alone shows the lag. Later it repeats, and the program may be speaking.
        self._align(ROOM_RATE // 4, reach=ROOM_RATE)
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
        self._align(start, reach=ROOM_RATE // 2)
        # From a little before the end, since a program may answer before a last soft sound is over.
        early = ROOM_RATE // 4
        heard = np.zeros(0, np.float32)
        while first_word(heard) is None and len(heard) < NO_ANSWER_SECONDS * ROOM_RATE:
            time.sleep(0.5)
            heard = self._own_sound(end - early)
        self.wait_for_silence()
        heard = self._own_sound(end - early)[: round((NO_ANSWER_SECONDS + 0.5) * ROOM_RATE)]
        times = (first_sound(heard), first_word(heard))
        if times[0] is not None and times[0] < 0.02:
            return Answer(None, None)  # something was sounding already, so this is no answer to time
        return Answer(*(None if seconds is None else seconds - early / ROOM_RATE for seconds in times))

    def wait_for_silence(self) -> None:
        deadline = time.monotonic() + _LONGEST_ANSWER_SECONDS
        while first_sound(self._own_sound(self._taped() - round(_FINISHED_SECONDS * ROOM_RATE))) is not None:
            if time.monotonic() > deadline:
                raise BenchmarkError("the room never fell silent; on a busy machine its playback loses step")
            time.sleep(0.1)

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

    def _own_sound(self, start: int) -> Samples:
        played = self._from_played(start, self._taped())
        return self._from_tape(start + self._lag, start + self._lag + len(played)) - played

    def _align(self, start: int, reach: int) -> None:
        """Finds half a second of what was played, from `start`, on the tape, within `reach` of the known lag."""
        end = start + ROOM_RATE // 2
        virtual_room.wait_until(lambda: self._taped() >= end + reach, "the tape")
        first = max(0, start + self._lag - reach)
        tape, played = self._from_tape(first, end + self._lag + reach), self._from_played(start, end)
        size = 1 << len(tape).bit_length()
        likeness = np.fft.irfft(np.fft.rfft(tape, size) * np.fft.rfft(played, size).conj())
        self._lag = first + int(likeness[: len(tape) - len(played)].argmax()) - start
