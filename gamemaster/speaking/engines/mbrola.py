"""MBROLA's Korean diphone voice, hn1."""

import subprocess

from gamemaster.speaking.engines.scratch import scratch_wav
from gamemaster.speaking.korean_phonemes import mbrola_score
from gamemaster.speaking.worker import Speak

_PITCH = 135


def load(database: str) -> Speak:
    def speak(text: str, pace: float) -> bytes:
        with scratch_wav() as path:
            # -e puts silence in place of the few diphones that hn1 lacks; at full volume it clips.
            command = ["mbrola", "-e", "-v", "0.6", "-t", str(1 / pace), database, "-", str(path)]
            subprocess.run(command, input=mbrola_score(text, _PITCH).encode(), check=True)
            return path.read_bytes()

    return speak
