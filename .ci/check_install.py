"""Run by an installed copy's Python: it holds every shipped file, and its demo really spoke."""

import subprocess
import sys
from pathlib import Path

import soundfile

import gamemaster

checkout, narration = map(Path, sys.argv[1:])
package = Path(gamemaster.__file__).parent
assert not package.is_relative_to(checkout), f"{package} is the checkout, not an installed copy"

listing = ["git", "ls-tree", "-rz", "--name-only", "HEAD", "gamemaster", "grammars", "voices"]
shipped = subprocess.check_output(listing, cwd=checkout, encoding="utf-8").rstrip("\0").split("\0")
missing = [name for name in shipped if not (package / name.removeprefix("gamemaster/")).is_file()]
assert not missing, f"not installed: {missing}"

sound, rate = soundfile.read(narration)
assert len(sound) > 10 * rate and sound.std() > 0.01, f"{narration} holds no narration"
print(f"{len(shipped)} files installed, {len(sound) // rate} s of narration")
