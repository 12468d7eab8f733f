"""Linux's own packages. On Windows and macOS, PortAudio comes in its wheel and the voices with the system."""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from console import call, say


class Need(NamedTuple):
    package: str  # as Debian names it
    present: Callable[[], object]
    optional: bool = False  # installed only where apt offers it


def _program(package: str, *names: str, optional: bool = False) -> Need:
    return Need(package, lambda: any(map(shutil.which, names)), optional)


def _file(package: str, pattern: str, optional: bool = False) -> Need:
    return Need(package, lambda: any(Path("/usr").glob(pattern)), optional)


def _has_portaudio() -> bool:
    from ctypes.util import find_library

    return find_library("portaudio") is not None


def _has_alsa_plugin() -> bool:
    return any(any(Path("/usr").glob(f"{folder}/alsa-lib/*_pcm_pulse.so")) for folder in ("lib*", "lib/*-linux-*"))


FOR_PLAY = [Need("libportaudio2", _has_portaudio), _program("espeak-ng", "espeak-ng")]
FOR_TESTS = [
    _program("pulseaudio", "pulseaudio"),
    _program("pulseaudio-utils", "paplay"),
    Need("libasound2-plugins", _has_alsa_plugin),
    _program("chromium", "chromium", "chromium-browser"),
    _program("strace", "strace"),
    _file("fonts-noto-cjk", "share/fonts/*/*/NotoSansCJK*", optional=True),
    _file("fonts-noto-color-emoji", "share/fonts/*/*/NotoColorEmoji*", optional=True),
    # These are in Debian's contrib and non-free, which are off by default and are the owner's to switch on.
    _program("rhvoice", "RHVoice-test", optional=True),
    _file("rhvoice-russian", "share/RHVoice/languages/Russian", optional=True),
    _program("mbrola", "mbrola", optional=True),
    _file("mbrola-hn1", "share/mbrola/hn1", optional=True),
]

_MANAGERS = {
    "apt-get": ("install -y --no-install-recommends", {}),
    "dnf": ("install -y", {"libportaudio2": "portaudio", "libasound2-plugins": "alsa-plugins-pulseaudio"}),
    "pacman": (
        "-S --needed --noconfirm",
        {"libportaudio2": "portaudio", "libasound2-plugins": "alsa-plugins", "pulseaudio-utils": "libpulse"},
    ),
    "zypper": ("--non-interactive install", {"libasound2-plugins": "alsa-plugins-pulse"}),
}


def provide(needs: list[Need]) -> None:
    """Installs what is missing where that takes no password. Otherwise prints the command, and goes on."""
    if sys.platform != "linux":
        return
    missing = [need for need in needs if not need.present()]
    required = [need.package for need in missing if not need.optional]
    manager = next(filter(shutil.which, _MANAGERS), None)
    if manager is None:
        if required:
            say("install_these", packages=" ".join(required))
        return

    verb, names = _MANAGERS[manager]
    install = [manager, *verb.split()]
    required = [names.get(package, package) for package in required]
    as_root = _without_password() if missing else None
    if required and (as_root is None or not _install(as_root, install, required, refresh=manager == "apt-get")):
        say("run_this", command=" ".join(["sudo", *install, *required]))
    elif as_root is not None and manager == "apt-get":
        optional = [need.package for need in missing if need.optional]
        if offered := [package for package in optional if call([*install, "--simulate", package], quiet=True)]:
            _install(as_root, install, offered, refresh=False)


def _without_password() -> list[str] | None:
    quietly = ["env", "DEBIAN_FRONTEND=noninteractive"]
    if os.geteuid() == 0:
        return quietly
    return ["sudo", "-n", *quietly] if call(["sudo", "-n", "true"], quiet=True) else None


def _install(as_root: list[str], install: list[str], packages: list[str], refresh: bool) -> bool:
    say("system", packages=" ".join(packages))
    if refresh:
        call([*as_root, "apt-get", "update"], quiet=True)
    return call([*as_root, *install, *packages], quiet=True)
