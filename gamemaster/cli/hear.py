"""`gamemaster hear`: shows what would be understood of recordings or typed lines, and plays no game."""

import argparse
import json
from collections.abc import Iterator

from gamemaster import textfiles
from gamemaster.cli.arguments import add_hearing_arguments, add_table_arguments, printer, table_from
from gamemaster.language.context import Context
from gamemaster.language.interpreter import Interpreter
from gamemaster.messages import UserError
from gamemaster.rules.commands import Command
from gamemaster.rules.table import SIDES

_REPORTED_AS = {"reach": "status", "phase": "status", "still_to_act": "status", "options": "help", "about": "help"}
_PARTS = ("actor", "target", "value", "side", "option", "name")
Result = tuple[str, str, tuple[Command, ...]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="recordings, each heard by itself")
    parser.add_argument("--text", metavar="FILE", help="typed sentences, one a line; - is standard input")
    parser.add_argument("--turn", choices=SIDES, default="red", help="the side to play (default: red)")
    parser.add_argument("--awaiting", choices=["die"], help="a player is about to report a real die")
    parser.add_argument("--wake-word", metavar="WORD", help="in recordings, take only what begins with this word")
    parser.add_argument("--json", action="store_true", help="changes nothing: the output is always JSON lines")
    add_table_arguments(parser)
    add_hearing_arguments(parser)


def described(command: Command) -> dict[str, object]:
    parts = {part: value for part in _PARTS if (value := getattr(command, part)) is not None}
    if command.intent == "move":
        parts.pop("target", None)
    return {"intent": _REPORTED_AS.get(command.intent, command.intent), **parts}


def _typed(options: argparse.Namespace, interpreter: Interpreter, context: Context) -> Iterator[Result]:
    for line in textfiles.lines(options.text, options.lang):
        yield options.text, line, interpreter.read(line, context).commands


def _recorded(options: argparse.Namespace, interpreter: Interpreter, context: Context) -> Iterator[Result]:
    from gamemaster.audio.recording import Recording
    from gamemaster.hearing.endpointing import Endpointer
    from gamemaster.hearing.heard import Heard
    from gamemaster.hearing.loading import open_cascade

    recordings = [Recording(name) for name in options.files]  # a bad file is told before the models load
    listener = Endpointer(
        open_cascade(options.lang, options.engine, options.model, printer(options.lang)), options.wake_word
    )
    for name, recording in zip(options.files, recordings, strict=True):
        heard = Heard.together(listener.listen(recording, lambda: (interpreter, context)))
        yield name, heard.text, heard.commands


def run(options: argparse.Namespace) -> int:
    if bool(options.files) == (options.text is not None):
        raise UserError("hearing.files_or_text")
    interpreter = Interpreter(options.lang, table_from(options))
    context = Context(turn=options.turn, awaiting=options.awaiting)
    for source, text, commands in (_recorded if options.files else _typed)(options, interpreter, context):
        shown = [described(command) for command in commands if command.intent not in ("yes", "no")]
        print(json.dumps({"source": source, "heard": text, "commands": shown}, ensure_ascii=False), flush=True)
    return 0
