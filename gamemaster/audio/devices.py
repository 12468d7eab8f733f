"""The computer's microphones and loudspeakers, and the family's choice among them."""

import atexit
import ctypes
import os
import platform
import sys
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from gamemaster import settings
from gamemaster.audio.cures import cure
from gamemaster.messages import UserError

Role = Literal["microphone", "speaker"]


@dataclass(frozen=True)
class Device:
    index: int  # holds only until PortAudio next looks for devices, so the name is what is kept
    name: str
    rate: int
    channels: int
    default: bool


@cache
def portaudio() -> Any:
    """The sounddevice module, whose very import fails without PortAudio or its sound server."""
    try:
        import sounddevice
    except Exception as error:  # its PortAudioError cannot be named before the import has worked
        raise UserError("sound.no_portaudio", cure=cure("portaudio")) from error
    # It waits for ever on a dead device. `kept_stream` closes the streams, with a time limit.
    atexit.unregister(sounddevice._exit_handler)
    _hush_alsa()
    return sounddevice


def _hush_alsa() -> None:
    """ALSA and PortAudio print a page at every try of a missing device. Python does not use C's `stderr`."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":  # elsewhere the variable is read-only
        libc = ctypes.CDLL(None)
        libc.fopen.restype = ctypes.c_void_p
        if nowhere := libc.fopen(os.devnull.encode(), b"we"):
            ctypes.c_void_p.in_dll(libc, "stderr").value = nowhere


def look_again() -> None:
    """PortAudio lists devices only when it starts. Every stream must be closed first."""
    # Not sounddevice's `_initialize`, which meanwhile throws away what any thread writes to standard error.
    portaudio()._lib.Pa_Terminate()
    portaudio()._lib.Pa_Initialize()


def listed(role: Role) -> list[Device]:
    """Those of the default host API: Windows lists each device again under every other."""
    library = portaudio()
    side = "input" if role == "microphone" else "output"
    try:
        host = library.query_hostapis(library.default.hostapi)
        found = [library.query_devices(index) for index in host["devices"]]
    except library.PortAudioError:
        return []
    default = host[f"default_{side}_device"]
    return [
        Device(info["index"], info["name"], round(info["default_samplerate"]), channels, info["index"] == default)
        for info in found
        if (channels := info[f"max_{side}_channels"])
    ]


def kept_name(role: Role) -> str:
    return str(settings.get(role, ""))


def in_use(role: Role) -> Device | None:
    """The chosen device if it is plugged in, and otherwise the system's own."""
    name = kept_name(role)
    return max(listed(role), key=lambda device: (device.name == name, device.default), default=None)


def choose(role: Role, wanted: str) -> None:
    """Keeps a choice made by number in the list, by part of the name, or as `auto`."""
    name = ""
    if wanted != "auto":
        known = listed(role)
        fitting = [device for number, device in enumerate(known, 1) if wanted in (str(number), device.name)]
        if not fitting and not wanted.isdigit():
            fitting = [device for device in known if wanted.casefold() in device.name.casefold()]
        if len({device.name for device in fitting}) != 1:
            raise UserError("sound.unknown_device", name=wanted)
        name = fitting[0].name
    if not settings.put(**{role: name}):
        raise UserError("sound.not_kept")
