"""A private PulseAudio server whose microphone hears whatever its speaker plays."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import numpy as np
import soundfile

from gamemaster.audio.samples import RATE, Samples

AVAILABLE = all(shutil.which(program) for program in ("pulseaudio", "paplay", "parec"))
MISSING = "needs pulseaudio, pulseaudio-utils and libasound2-plugins"


def wait_until(condition: Callable[[], object], what: str, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.02)


class Tape:
    """What has sounded in the room since the recording began."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def samples(self) -> Samples:
        return np.fromfile(self._path, dtype="<f4")


class VirtualRoom:
    """With `headphones`, the product's own voice goes where the microphone cannot hear it."""

    def __init__(self, headphones: bool = False) -> None:
        self._headphones = headphones

    def __enter__(self) -> Self:
        # Not pytest's folder: a socket's path is limited to about 100 bytes.
        self._folder = Path(tempfile.mkdtemp(prefix="room-"))
        (self._folder / "asound.conf").write_text("pcm.!default { type pulse }\nctl.!default { type pulse }\n")
        (self._folder / "client.conf").write_text("autospawn = no\n")
        self.variables = {
            "PULSE_SERVER": f"unix:{self._folder / 'socket'}",
            "PULSE_CLIENTCONFIG": str(self._folder / "client.conf"),
            "PULSE_SOURCE": "room.monitor",
            "PULSE_SINK": "headphones" if self._headphones else "room",
            "ALSA_CONFIG_PATH": str(self._folder / "asound.conf"),
        }
        self.plug_in()
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()
        shutil.rmtree(self._folder, ignore_errors=True)

    @property
    def env(self) -> dict[str, str]:
        """The whole environment for a child process that is to live in the room."""
        return {**os.environ, **self.variables}

    def plug_in(self) -> None:
        socket = self._folder / "socket"
        socket.unlink(missing_ok=True)
        # Without `norewinds` an idle null sink sleeps for two seconds at a time, and its monitor misses rewound sound.
        sink = "module-null-sink rate=48000 channels=1 norewinds=1 sink_name="
        modules = (f"{sink}room", f"{sink}headphones", f"module-native-protocol-unix auth-anonymous=1 socket={socket}")
        self._server = subprocess.Popen(
            ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=60", "--use-pid-file=no", "--disable-shm=yes"]
            + [f"--load={module}" for module in modules],
            env={**os.environ, **dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(self._folder))},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        wait_until(socket.exists, "PulseAudio")
        # A standing client keeps the server up. Should this process be killed, both end by themselves.
        self._keeper = subprocess.Popen(
            ["pacat", "--raw", "--device=headphones"], env=self.env, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
        )

    def unplug(self) -> None:
        """Makes the microphone and the speaker vanish."""
        for process in (self._keeper, self._server):
            process.kill()
            process.communicate()

    def play(self, sound: Path | Samples) -> None:
        """Sounds a file, or samples at RATE, in the room, and returns when it has ended."""
        samples, rate = (sound, RATE) if isinstance(sound, np.ndarray) else soundfile.read(sound, dtype="float32")
        mono = samples if samples.ndim == 1 else samples.mean(axis=1)
        # A long buffer, so that a busy machine puts no gaps into the sentence.
        command = ["paplay", *self._raw(rate), "--device=room", "--latency-msec=4000"]
        subprocess.run(command, input=mono.astype("<f4").tobytes(), env=self.env, check=True)

    @contextmanager
    def recording(self) -> Iterator[Tape]:
        descriptor, name = tempfile.mkstemp(dir=self._folder)
        command = ["parec", *self._raw(RATE), "--device=room.monitor", "--latency-msec=20"]
        with os.fdopen(descriptor, "wb") as file, subprocess.Popen(command, stdout=file, env=self.env) as recorder:
            try:
                wait_until(lambda: Path(name).stat().st_size, "the recording to start")
                yield Tape(Path(name))
            finally:
                recorder.terminate()

    @staticmethod
    def _raw(rate: int) -> list[str]:
        return ["--raw", "--format=float32le", "--channels=1", f"--rate={rate}"]
