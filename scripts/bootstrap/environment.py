"""The checkout's own Python environment, in `.venv`."""

import importlib.util
import os
import re
import sys
import zlib
from pathlib import Path

import system_packages
from console import ROOT, call, fail, say

FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PINS = "pins.txt"


def _stamp(extra: str) -> tuple[Path, str]:
    recipe = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes() + (ROOT / PINS).read_bytes()
    return FOLDER / f"ready-{extra or 'plain'}", str(zlib.crc32(recipe))


def ready(extra: str) -> bool:
    path, recipe = _stamp(extra)
    try:
        return path.read_text("ascii") == recipe and PYTHON.exists()
    except (OSError, ValueError):
        return False


def make(extra: str) -> None:
    say("packages", path=FOLDER)
    FOLDER.mkdir(exist_ok=True)
    if not call([PYTHON, "-m", "pip", "--version"], quiet=True):
        _create()
    project = ["--editable", f".[{extra}]" if extra else "."]
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if not call([*pip, "--retries", "2", re.findall(r"^uv==\S+", (ROOT / PINS).read_text("utf-8"), re.MULTILINE)[0]]):
        fail("failed")
    # uv is many times faster. Only pip follows the user's own mirror settings, and finds older wheels unpinned.
    uv = [str(PYTHON), "-m", "uv", "pip", "install", "--quiet", "--python", str(PYTHON)]
    if not call([*uv, "--constraint", PINS, *project]):
        say("unpinned")
        if not call([*pip, *project]):
            fail("failed")
    _link_relatively()
    path, recipe = _stamp(extra)
    path.write_text(recipe, "ascii")


def _create() -> None:
    # Debian and Ubuntu ship Python without the part that puts pip into an environment.
    venv = system_packages.Need(f"python3.{sys.version_info.minor}-venv", _can_create)
    system_packages.provide([venv])
    if not _can_create():
        fail("no_venv")
    if not call([sys.executable, "-m", "venv", "--clear", FOLDER]):
        fail("failed")


def _can_create() -> bool:
    importlib.invalidate_caches()
    return importlib.util.find_spec("ensurepip") is not None


def _link_relatively() -> None:
    """Before 3.13, Python on Windows may read this link in the local code page, and choke on a user's name in it."""
    for link in FOLDER.glob("**/site-packages/*gamemaster*.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n", "ascii")
