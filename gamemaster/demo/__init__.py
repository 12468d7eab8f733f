"""Short recorded games that ship with the package. tools/clips.py makes the clips from the scripts in games/."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gamemaster.audio.recording import BLOCK, Recording
from gamemaster.audio.samples import RATE, Samples
from gamemaster.messages import UserError
from gamemaster.speaking.speaker import Speaker

GAMES = Path(__file__).parent / "games"
# Long enough for the listener to stop waiting for more words. It is not played aloud.
_QUIET_SECONDS = 3


@dataclass(frozen=True)
class Script:
    arguments: list[str]  # for `play`: the table and the dice
    sentences: list[str]
    clips: list[Path]


def script(game: str, lang: str) -> Script:
    path = GAMES / f"{game}-{lang}.toml"
    if not path.exists():
        choices = sorted(found.stem.partition("-")[2] for found in GAMES.glob(f"{game}-*.toml"))
        raise UserError("demo.no_recording", choices=", ".join(choices))
    stored = tomllib.loads(path.read_text("utf-8"))
    sentences = [sentence for _, sentence in stored["say"]]
    clips = [path.with_suffix("") / f"{number}.opus" for number in range(1, len(sentences) + 1)]
    return Script(["--game", game, *stored["arguments"]], sentences, clips)


class Players:
    """A source that takes turns with the narrator: each clip is played aloud, and then given to the recogniser."""

    def __init__(self, clips: list[Path], speaker: Speaker) -> None:
        self._clips = clips
        self._speaker = speaker

    def blocks(self) -> Iterator[Samples]:
        for clip in self._clips:
            samples = Recording(clip).samples()
            self._speaker.replay(samples)
            sound = np.pad(samples, (0, _QUIET_SECONDS * RATE))
            yield from np.array_split(sound, len(sound) // BLOCK)
