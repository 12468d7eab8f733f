"""Converts Whisper in a child process, whose memory goes back to the system when it is done."""

import atexit
import subprocess
import sys
from pathlib import Path

from gamemaster.messages import UserError


def convert(source: Path, target: Path) -> None:
    command = [sys.executable, "-m", __name__, str(source.resolve()), str(target.resolve())]
    beside_package = Path(__file__).resolve().parents[2]
    with subprocess.Popen(
        command, cwd=beside_package, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as child:
        # In a background thread, `finally` does not run when the program leaves.
        atexit.register(child.kill)
        try:
            complaint = child.communicate()[1].decode("utf-8", "replace").strip()
        finally:
            child.kill()
            atexit.unregister(child.kill)
    if child.returncode:
        reason = complaint.splitlines()[-1][:200] if complaint else child.returncode
        raise UserError("models.not_converted", path=source, reason=reason)


if __name__ == "__main__":
    from gamemaster.models import whisper_convert

    whisper_convert.convert(Path(sys.argv[1]), Path(sys.argv[2]))
