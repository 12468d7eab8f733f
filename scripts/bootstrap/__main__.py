"""Sets up what is missing, then runs gamemaster or its tests: `python scripts/bootstrap run|test|prepare [ARGUMENTS]`.

It runs before anything is installed, so it uses the standard library alone. It never reads standard input or writes
to standard output: those belong to the game.
"""

import os
import signal
import subprocess
import sys

import environment
import system_packages
from console import ROOT, call, fail

TEST_MODELS = ("whisper-base", "piper-en_US-ljspeech-medium")


def become(*arguments: str) -> int:
    command = [str(environment.PYTHON), "-P", *arguments]
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl-C reaches the child too, which must be left to save its game.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(purpose: str, *arguments: str) -> int:
    if purpose == "run":
        # Windows and macOS have Korean voices of their own; on Linux the good ones need this extra.
        extra = "korean" if sys.platform == "linux" else ""
        if not environment.ready(extra):
            system_packages.provide(system_packages.FOR_PLAY)
            environment.make(extra)
        return become("-m", "gamemaster", *arguments)

    system_packages.provide(system_packages.FOR_PLAY + system_packages.FOR_TESTS)
    if not environment.ready("test"):
        environment.make("test")
    os.chdir(ROOT)
    # Without them the tests that need them fail and say so; the rest are still worth running.
    call([environment.PYTHON, "-m", "gamemaster", "models", "download", *TEST_MODELS])
    return become("-m", "pytest", *arguments) if purpose == "test" else 0


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        fail("cannot_write", path=environment.FOLDER, reason=error.strerror or error)
