"""Reads folders of labelled clips, laid out as `tools.practice_set` makes them, and plays them in their rooms."""

import csv
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np

from gamemaster.audio.recording import Recording
from gamemaster.audio.samples import RATE, Samples
from gamemaster.hearing.endpointing import OVER
from gamemaster.hearing.segmentation import Segmenter, Utterance, frames
from gamemaster.house.armies import read_table
from gamemaster.language.context import Context
from gamemaster.language.interpreter import Interpreter
from gamemaster.rules.commands import Command

FOLDS = 4
ROOM_DECIBELS = 10
_LONGEST_SECONDS = 8
_NOISES = ("kitchen", "kitchen", "kitchen", "baby", "dog", "clock", "dice")


@cache
def _interpreter(lang: str, red: str, blue: str) -> Interpreter:
    return Interpreter(lang, read_table("skirmish", red, blue, lang))


@cache
def _sound(path: Path) -> Samples:
    return Recording(path).samples()


@dataclass(frozen=True)
class Take:
    """A clip in one room, at one moment of a game. Room 0 is the clip as it was recorded."""

    folder: Path
    path: str
    lang: str
    group: str
    speaker: str
    text: str
    is_talk: bool
    armies: tuple[str, str]
    context: Context
    room: int = 0

    @property
    def interpreter(self) -> Interpreter:
        return _interpreter(self.lang, *self.armies)

    @property
    def meaning(self) -> tuple[Command, ...]:
        return () if self.is_talk else self.interpreter.read(self.text, self.context).commands

    @property
    def is_mislabelled(self) -> bool:
        """Talk whose words are a command, or an answer to what is awaited, when they are typed."""
        return self.is_talk and bool(self.interpreter.read(self.text, self.context).commands)

    @property
    def fold(self) -> int:
        """A speaker is in one fold. So is a table of names, where few speakers say many."""
        return self.number(self.armies[1] if self.group == "real-names" else self.speaker) % FOLDS

    def number(self, text: str = "") -> int:
        """The same on every run."""
        return zlib.crc32((text or f"{self.path} {self.room}").encode()) >> 3

    def awaiting(self, answer: Any) -> "Take":
        return replace(self, context=replace(self.context, awaiting=answer))

    def samples(self) -> Samples:
        speech = Recording(self.folder / self.path).samples()[: _LONGEST_SECONDS * RATE]
        if not self.room:
            return speech
        rng = np.random.default_rng(self.number())
        echo = _sound(rng.choice(sorted(self.folder.glob("rooms/*"))))
        noise = _sound(rng.choice(sorted(self.folder.glob(f"noise/{rng.choice(_NOISES)}*"))))
        size = 1 << (len(speech) + len(echo)).bit_length()
        speech = np.fft.irfft(np.fft.rfft(speech, size) * np.fft.rfft(echo, size))[: len(speech) + 4000]
        noise = np.resize(np.roll(noise, rng.integers(len(noise))), len(speech))
        mixed = speech / speech.std() + noise / max(noise.std(), 1e-4) * 10 ** (-ROOM_DECIBELS / 20)
        return (0.3 * mixed / np.abs(mixed).max()).astype(np.float32)

    def utterance(self) -> Samples | None:
        """The longest that the game would find in it."""
        segmenter = Segmenter(lambda: self.context.awaiting is not None)
        found: dict[Utterance, None] = {}
        for frame in frames([self.samples()]):
            segmenter.add(frame)
            if segmenter.utterance:
                found[segmenter.utterance] = None
                if segmenter.utterance.pause >= OVER:
                    segmenter.close()
        return max(found, key=lambda each: each.voiced).samples() if found else None


def _table(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def takes(folder: Path) -> Iterator[Take]:
    """Its noises count as talk: a die rattles just when its number is awaited."""
    tables = {row["language"]: row for row in _table(folder / "tables.tsv")}
    for path, (lang, table) in zip(sorted(folder.glob("noise/*")), cycle(tables.items()), strict=False):
        armies = table["red"], table["blue"]
        yield Take(folder, f"noise/{path.name}", lang, "noise", path.stem, "", True, armies, Context())
    for row in _table(folder / "clips.tsv") + _table(folder / "real.tsv"):
        table = tables[row["language"]]
        context = Context(row["turn"], row.get("stage") or "play", row["awaiting"] or None)
        about = (row[column] for column in ("path", "language", "group", "speaker", "text"))
        yield Take(folder, *about, not row["intent"], (table["red"], row.get("blue") or table["blue"]), context)
