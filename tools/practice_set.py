"""Makes labelled clips, rooms and noise for tuning the hearing: `python -m tools.practice_set FOLDER`.

Thresholds picked on this set can then be reported on other audio. Some of its voices may not be committed.
"""

import argparse
import csv
import itertools
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from gamemaster.audio.samples import RATE
from tools import clips, rooms, voices

LABELS = ("text", "turn", "intent", "actor", "target")
COLUMNS = ("path", "speaker", "language", "group", "awaiting", "value", *LABELS)
ROOMS = 6
# A scorer picks noise by the start of its file's name. These are stand-ins for what each name says.
NOISE_FILES = {"kitchen": "dishes", "baby": "squeals", "dog": "squeals", "clock": "fan", "dice": "bricks"}


def _named(script: dict[str, Any]) -> Iterator[tuple[str, ...]]:
    """Every figure moves, and shoots at every enemy."""
    for actor, subject in script["actors"].items():
        side = actor.partition(".")[0]
        yield script["plain"]["move"].format(actor=subject), side, "move", actor
        for target, aimed_at in script["targets"].items():
            if not target.startswith(side):
                yield script["plain"]["shoot"].format(actor=subject, target=aimed_at), side, "shoot", actor, target


def _rows(lang: str, script: dict[str, Any]) -> Iterator[dict[str, str]]:
    groups = {
        "named": list(_named(script)),
        "natural": script["natural"] * 2,
        "near": [(sentence, "red") for sentence in script["near"]],
    }
    speakers = itertools.cycle(script["voices"])
    for group, sentences in groups.items():
        for number, labels in enumerate(sentences):
            path = f"synthetic/{lang}/{group}-{lang}{number:03}.ogg"
            row = {"path": path, "speaker": next(speakers), "language": lang, "group": group}
            yield row | dict(zip(LABELS, labels, strict=False))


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
