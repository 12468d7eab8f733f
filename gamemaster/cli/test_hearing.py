"""`gamemaster test-hearing FOLDER`: scores a family's recordings, and says what would help."""

import argparse
from pathlib import Path
from statistics import median

from gamemaster.audio.recording import Recording
from gamemaster.cli.arguments import add_hearing_arguments, printer
from gamemaster.family_tests.advice import advise
from gamemaster.family_tests.folder import read_folder
from gamemaster.family_tests.levels import measure
from gamemaster.family_tests.scoring import Result, count, good_enough
from gamemaster.hearing.endpointing import Endpointer
from gamemaster.hearing.loading import open_cascade
from gamemaster.language.context import Context
from gamemaster.language.interpreter import Interpreter
from gamemaster.messages import Message
from gamemaster.screens.terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="a folder made by gamemaster record; --lang is that of the report")
    add_hearing_arguments(parser)


def _better_model(engine: str) -> Message | None:
    return None if engine == "auto" else Message("recordings.advice_both_engines")


def _summary(results: list[Result]) -> list[Message]:
    missed, wrong = count(results, "missed"), count(results, "wrong", "false")
    voice, room = (round(median(getattr(each.levels, part) for each in results)) for part in ("voice", "room"))
    return [
        Message("recordings.score", right=count(results, "right"), total=len(results), missed=missed, wrong=wrong),
        Message("recordings.levels", voice=voice, room=room),
    ]


def run(options: argparse.Namespace) -> int:
    """Exits with 1 when the score is outside the folder's own limits."""

    def tell(message: Message) -> None:
        print(printable(message.text(options.lang), "utf-8"), flush=True)

    index, table = read_folder(options.folder, options.lang)
    recordings = [Recording(options.folder / clip.file) for clip in index.clips]  # told before the models load
    cascade = open_cascade(index.lang, options.engine, options.model, printer(options.lang))
    interpreter = Interpreter(index.lang, table)
    results = []
    for clip, recording in zip(index.clips, recordings, strict=True):
        samples = recording.samples()
        heard = Endpointer(cascade).hear(samples, interpreter, Context(turn=clip.turn, awaiting=clip.awaiting))
        results.append(Result(clip, heard, measure(samples)))
        words = heard.text or Message("recordings.nothing")
        tell(Message(f"recordings.{results[-1].verdict}", file=clip.file, text=clip.text, heard=words))
    print()
    remarks = [Message("recordings.synthetic")] if index.synthetic else []
    for message in [*_summary(results), *remarks, *advise(results, index.lang, table, _better_model(options.engine))]:
        tell(message)
    return 0 if good_enough(results, index) else 1
