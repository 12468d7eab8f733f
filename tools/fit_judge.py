"""Fits the weights in hearing/rescoring.py to labelled clips: `python -m tools.fit_judge FOLDER...`.

A folder is laid out as `tools.practice_set` makes it. Every clip is heard as it is and in a noisy room.
"""

import argparse
import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from gamemaster.audio.recording import Recording
from gamemaster.hearing import rescoring
from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.hypothesis import Hypothesis
from gamemaster.hearing.spelling import spelling_of
from gamemaster.hearing.whisper.recogniser import WhisperRecogniser
from gamemaster.house.armies import read_table
from gamemaster.language.context import Context
from gamemaster.language.interpreter import Interpreter
from gamemaster.models import store
from gamemaster.rules.commands import Command
from tools import rooms

ROOM_DECIBELS = 10
_NOISES = ("dishes", "squeals", "fan", "bricks")
_RIDGE, _STEPS = 0.3, 40


@dataclass(frozen=True)
class Choice:
    """The traits of everything that one clip may be taken for, and which of those would be right."""

    traits: list[dict[str, float]]
    right: list[bool]


def _is_right(commands: tuple[Command, ...], row: dict[str, str]) -> bool:
    if not row["intent"]:
        return not commands
    wanted = (row["intent"], row["actor"], row["target"], row["value"])
    return [(each.intent, each.actor or "", each.target or "", str(each.value or "")) for each in commands] == [wanted]


def choice(found: list[Hypothesis], expectation: Expectation, row: dict[str, str]) -> Choice:
    """Where the right sentence was never found, the right choice is to take none."""
    found = [each for each in found if not each.is_spliced]
    readings = [(), *(expectation.read(each.text).commands for each in found[1:])]
    right = [_is_right(commands, row) for commands in readings]
    traits = [
        rescoring.talk_traits(found[0], expectation),
        *(rescoring.traits(each, expectation) for each in found[1:]),
    ]
    return Choice(traits, right if any(right) else [not commands for commands in readings])


def fit(choices: Iterable[Choice]) -> dict[str, float]:
    """A softmax regression in which any right candidate counts, by damped Newton steps."""
    choices = [each for each in choices if not all(each.right)]
    names = list(dict.fromkeys(name for each in choices for traits in each.traits for name in traits))
    tables = [np.array([[traits.get(name, 0) for name in names] for traits in each.traits], float) for each in choices]
    weights = np.zeros(len(names))
    for _ in range(_STEPS):
        slope, curvature = -_RIDGE * weights, _RIDGE * np.eye(len(names))
        for table, each in zip(tables, choices, strict=True):
            merits = table @ weights
            chances, if_right = _softmax(merits), _softmax(np.where(each.right, merits, -np.inf))
            centred = table - chances @ table
            slope += if_right @ centred
            curvature += centred.T * chances @ centred
        weights += 0.5 * np.linalg.solve(curvature, slope)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def _softmax(merits: np.ndarray) -> np.ndarray:
    odds = np.exp(merits - merits.max())
    return odds / odds.sum()


def _table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@cache
def _whisper(lang: str) -> WhisperRecogniser:
    return WhisperRecogniser(store.fetch("whisper-small", lambda message: print(message.text("en"))), lang)


def _choices(folder: Path) -> Iterator[Choice]:
    interpreters = {
        row["language"]: Interpreter(row["language"], read_table("skirmish", row["red"], row["blue"], row["language"]))
        for row in _table(folder / "tables.tsv")
    }
    for number, row in enumerate(_table(folder / "clips.tsv") + _table(folder / "real.tsv")):
        lang, sound = row["language"], Recording(folder / row["path"]).samples()
        context = Context(turn="red" if row["turn"] == "red" else "blue", awaiting="die" if row["awaiting"] else None)
        expectation = Expectation(interpreters[lang], context, spelling_of(lang))
        for samples in (sound, rooms.in_room(sound, ROOM_DECIBELS, number, _NOISES[number % len(_NOISES)])):
            yield choice(_whisper(lang).candidates(samples, expectation), expectation, row)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    for name, weight in fit(each for folder in parser.parse_args().folders for each in _choices(folder)).items():
        print(f'    "{name}": {weight},')
