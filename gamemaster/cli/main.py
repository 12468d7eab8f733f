"""The `gamemaster` command: picks the subcommand and the language, and turns errors into one line."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from gamemaster import native, settings
from gamemaster.cli import head_start
from gamemaster.cli.parser import Parser
from gamemaster.cli.standard_output import guarded_output
from gamemaster.cli.system_language import usual_language
from gamemaster.collector import loading_for_good
from gamemaster.folders import LANGUAGES
from gamemaster.messages import Message, UserError

SUBCOMMANDS = (
    "play", "start", "demo", "hear", "doctor", "models", "voices", "house", "missions", "record", "test-hearing",
)  # fmt: skip
INTERRUPTED = 130


def _given_language(arguments: Sequence[str]) -> str | None:
    """Read ahead of the parser, so that its complaints are in that language too."""
    given = None
    for word, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if word == "--lang" or word.startswith("--lang="):
            given = word.partition("=")[2] or following
    return given if given in LANGUAGES else None


def _overview(lang: str) -> str:
    rows = [f"  {name:<14}{Message(f'cli.about_{name}').text(lang)}" for name in SUBCOMMANDS]
    return "\n".join([Message("cli.usage").text(lang), "", *rows, "", Message("cli.more_help").text(lang)])


def _subcommand(arguments: Sequence[str]) -> tuple[str, Sequence[str]]:
    """With its arguments. `--lang` may come first, since all of them take it."""
    first = arguments[0] if arguments else ""
    at = 2 if first == "--lang" else 1 if first.startswith("--lang=") else 0
    if len(arguments) <= at or arguments[at].startswith("-"):
        return "play", arguments
    return arguments[at], [*arguments[:at], *arguments[at + 1 :]]


@cache
def _module_of(subcommand: str) -> ModuleType:
    with loading_for_good():
        return import_module(f"gamemaster.cli.{subcommand.replace('-', '_')}")


def _parse(name: str, arguments: Sequence[str], lang: str) -> argparse.Namespace:
    if name not in SUBCOMMANDS:
        raise UserError("cli.unknown_command", name=name, choices=", ".join(SUBCOMMANDS))
    module = _module_of(name)
    parser = Parser(prog=f"gamemaster {name}", description=Message(f"cli.about_{name}").text(lang), allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES, default=lang, help="the language heard and spoken")
    module.add_arguments(parser)
    parser.set_defaults(run=module.run, language_given=_given_language(arguments) is not None)
    return parser.parse_args(arguments)


def _carry_out(arguments: Sequence[str], lang: str) -> int:
    first = arguments[0] if arguments else "-"
    if first in ("-h", "--help", "help"):
        print(_overview(lang))
        return 0
    if first == "--version":
        print(import_module("importlib.metadata").version("gamemaster"))
        return 0
    try:
        options = _parse(*_subcommand(arguments), lang)
        return options.run(options)
    except ImportError as error:
        raise native.LoadError(error.name, error) from None
    finally:
        settings.catch_up()


def run(arguments: Sequence[str]) -> int:
    lang = _given_language(arguments) or usual_language()
    try:
        with guarded_output():
            return _carry_out(arguments, lang)
    except UserError as error:
        print(" ".join(error.text(lang).splitlines()), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return 1


def main(arguments: Sequence[str] | None = None) -> None:
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    # Windows pipes and C locales default to encodings that hold neither Hangul nor Cyrillic.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = sys.argv[1:] if arguments is None else arguments
    if _subcommand(arguments)[0] == "play":
        head_start.begin(_subcommand(arguments)[1], _given_language(arguments) or usual_language())
    status = run(arguments)
    if status == INTERRUPTED:
        # All is saved and closed, but a recogniser's thread may be deep in native code that a normal exit waits for.
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)
