"""Where finished sound goes."""

import contextlib
import wave
from collections.abc import Callable
from pathlib import Path
from threading import Lock

from gamemaster.audio.samples import Samples
from gamemaster.audio.sound import SPEECH_RATE
from gamemaster.messages import Message, Notify, UserError


class Output:
    """Takes sound at SPEECH_RATE, from any thread."""

    @property
    def busy(self) -> bool:
        return False

    def play(self, samples: Samples, on_start: Callable[[], None]) -> None:
        """Queues the sound. With no samples it only keeps `on_start` in its place."""
        raise NotImplementedError

    def overlay(self, samples: Samples) -> None:
        """Sounds a cue now, over whatever else is playing."""

    def stop(self) -> None:
        """Drops what is queued."""

    def close(self) -> None:
        """Returns at once."""


class SpeechFile(Output):
    """A WAV file that is whole after every sentence, however the game ends."""

    def __init__(self, path: Path, notify: Notify) -> None:
        self._path = path
        self._notify = notify
        self._lock = Lock()
        try:
            self._file = path.open("wb", buffering=0)
            self._wave = wave.Wave_write(self._file)
            self._wave.setparams((1, 2, SPEECH_RATE, 0, "NONE", ""))
        except OSError as error:
            raise UserError("sound.cannot_write", path=path, reason=error.strerror) from error
        self._write(b"")

    def play(self, samples: Samples, on_start: Callable[[], None]) -> None:
        on_start()
        self._write((samples * 32767).astype("int16").tobytes())

    def close(self) -> None:
        with self._lock, contextlib.suppress(OSError), contextlib.closing(self._file):
            self._wave.close()

    def _write(self, frames: bytes) -> None:
        try:
            with self._lock:
                if not self._file.closed:
                    self._wave.writeframes(frames)
        except OSError as error:
            self.close()
            self._notify(Message("sound.cannot_write", path=self._path, reason=error.strerror))
