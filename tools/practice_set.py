"""Makes labelled clips, rooms and noise for tuning the hearing: `python -m tools.practice_set FOLDER`.

What is fitted on this set can then be reported on other audio. Some of its voices may not be committed.
"""

import argparse
import csv
import itertools
import sys
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from gamemaster.audio.samples import RATE
from gamemaster.hearing.spelling import spelling_of
from gamemaster.house.armies import read_table
from gamemaster.language.context import Context
from gamemaster.language.interpreter import Interpreter
from gamemaster.rules.commands import Move, Name, Shoot
from tools import clips, rooms, voices

TALK = ("near", "chatter")
LABELS = ("intent", "actor", "target", "value")
COLUMNS = ("path", "speaker", "language", "group", "text", "turn", "awaiting", "stage", *LABELS)
ROOMS = 6
# A scorer picks noise by the start of its file's name. These are stand-ins for what each name says.
NOISE_FILES = {"kitchen": "dishes", "baby": "squeals", "dog": "squeals", "clock": "fan", "dice": "bricks"}


def _sentences(script: dict[str, Any], interpreter: Interpreter) -> Iterator[tuple[str, str, Context]]:
    figures = interpreter.table.figures
    shots = [Shoot(one.id, other.id) for one in figures for other in figures if one.side != other.side]
    plain = [Move(figure.id) for figure in figures] + shots
    faces = [word for row in spelling_of(interpreter.lang).faces for word in row]
    groups = {
        "named": (map(interpreter.say, plain), Context()),
        "natural": (script["natural"], Context()),
        "near": (script["near"], Context()),
        "chatter": (script["chatter"], Context()),
        "dice": (faces * 2 + script["dice"], Context(awaiting="die")),
        "names": ([interpreter.say(Name(target=each.id)) for each in figures], Context(awaiting="target")),
        "answers": (script["answers"], Context(awaiting="yes_no")),
        "set-up": (script["set_up"], Context(stage="setup")),
    }
    return ((group, text, context) for group, (texts, context) in groups.items() for text in texts)


def _rows(lang: str, script: dict[str, Any]) -> Iterator[dict[str, Any]]:
    interpreter = Interpreter(lang, read_table("skirmish", script["red"], script["blue"], lang))
    speakers = itertools.cycle(script["voices"])
    for number, (group, text, context) in enumerate(_sentences(script, interpreter)):
        commands = () if group in TALK else interpreter.read(text, context).commands
        if group not in TALK and len(commands) != 1:
            print(f"left out, since it does not read as one command: {text}", file=sys.stderr)
            continue
        row = {"path": f"synthetic/{lang}/{group}-{lang}{number:03}.ogg", "speaker": next(speakers), "language": lang}
        row |= {
            "group": group,
            "text": text,
            "turn": context.turn,
            "awaiting": context.awaiting,
            "stage": context.stage,
        }
        yield row | {part: getattr(command, part) for command in commands for part in LABELS}


def _write_table(path: Path, columns: Iterable[str], rows: Iterable[dict[str, Any]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(columns), delimiter="\t", extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def make(folder: Path) -> None:
    scripts = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    for seed in range(ROOMS):
        clips.write(folder / "rooms" / f"room{seed}.flac", rooms.impulse_response(seed))
    for seed, (name, kind) in enumerate(NOISE_FILES.items()):
        clips.write(folder / "noise" / f"{name}_{kind}.flac", 0.03 * rooms.noise(kind, 8 * RATE, seed))
    rows = [row for lang, script in scripts.items() for row in _rows(lang, script)]
    for row in rows:
        clips.write(folder / row["path"], clips.joined([voices.speak(row["text"], row["language"], row["speaker"])]))
    armies = [script | {"language": lang} for lang, script in scripts.items()]
    _write_table(folder / "tables.tsv", ("language", "red", "blue"), armies)
    _write_table(folder / "clips.tsv", COLUMNS, rows)
    _write_table(folder / "lines.tsv", COLUMNS[2:], {row["text"]: row for row in rows}.values())
    _write_table(folder / "real.tsv", COLUMNS, [])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    make(parser.parse_args().folder)
