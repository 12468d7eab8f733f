"""Messages and child processes, kept off the game's standard input and output."""

import locale
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]


def _messages_folder() -> Path:
    asked = re.findall(r"--lang[= ](\w+)", " ".join(sys.argv))[::-1]
    system = [os.environ.get(name, "") for name in ("LC_ALL", "LC_MESSAGES", "LANG")] + [locale.getlocale()[0] or ""]
    # Windows spells its locales out, as in Korean_Korea, which begins with the same two letters.
    names = [*asked, next(filter(None, system), ""), "en"]
    return next(path for name in names if (path := ROOT / "voices" / name[:2].lower() / "messages").is_dir())


def say(key: str, **facts: object) -> None:
    import tomllib

    texts = tomllib.loads((_messages_folder() / "bootstrap.toml").read_text("utf-8"))
    print(texts[key].format_map(facts), file=sys.stderr, flush=True)


def fail(key: str, **facts: object) -> NoReturn:
    say(key, **facts)
    sys.exit(1)


def call(command: Sequence[str | Path], quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, cwd=ROOT) == 0
    except OSError:
        return False
