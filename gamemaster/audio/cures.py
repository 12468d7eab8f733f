"""What to do about a fault of the sound system, on this kind of computer."""

import sys
from typing import Literal

from gamemaster.messages import Message

Fault = Literal["portaudio", "microphone", "permission", "level", "speaker", "voice"]


def cure(fault: Fault) -> Message:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    return Message(f"sound.cure_{fault}_{system}")
