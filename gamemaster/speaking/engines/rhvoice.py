"""RHVoice, through its command-line program."""

import subprocess

from gamemaster.speaking.engines.scratch import scratch_wav
from gamemaster.speaking.worker import Speak


def load(voice: str) -> Speak:
    def speak(text: str, pace: float) -> bytes:
        with scratch_wav() as path:
            command = ["RHVoice-test", "-p", voice, "-r", str(round(100 * pace)), "-o", str(path)]
            subprocess.run(command, input=text.encode(), check=True)
            return path.read_bytes()

    return speak
