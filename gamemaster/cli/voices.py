"""`gamemaster voices`: lists, plays, installs and chooses the narrator's voices."""

import argparse
from pathlib import Path

from rich.console import Console
from rich.table import Table

from gamemaster.cli.arguments import printer
from gamemaster.messages import Message, UserError, area
from gamemaster.narration.line import Line
from gamemaster.speaking import catalogue
from gamemaster.speaking.catalogue import Voice
from gamemaster.speaking.installing import install, speaks
from gamemaster.speaking.speaker import open_speaker


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", default="list", choices=list(_ACTIONS))
    parser.add_argument("name", nargs="?", metavar="NAME", help="a voice from the list; for use, also auto")
    parser.add_argument("--say", metavar="TEXT", help="play: what to say")
    parser.add_argument("--speak-to", type=Path, metavar="FILE.wav", help="play: into a file instead of the speaker")


def run(options: argparse.Namespace) -> int:
    return _ACTIONS[options.action](options)


def _word(options: argparse.Namespace, key: str, **facts: object) -> str:
    return Message(f"voices.{key}", lang=options.lang, **facts).text(options.lang)


def _installed(voice: Voice, lang: str) -> bool:
    """The system's voice has no file to look for."""
    return voice.locate() is not None if voice.model or voice.data else speaks(voice, lang)


def _in_use(lang: str) -> Voice | None:
    return next((voice for voice in catalogue.preferred(lang) if _installed(voice, lang)), None)


def _named(options: argparse.Namespace) -> Voice:
    if not options.name:
        raise UserError("voices.which", action=options.action, lang=options.lang)
    return catalogue.named(options.lang, options.name)


def _ready(options: argparse.Namespace) -> Voice:
    voice = _named(options)
    if not _installed(voice, options.lang):
        raise UserError("sound.voice_not_installed", name=voice.name, lang=options.lang)
    return voice


def _list(options: argparse.Namespace) -> int:
    table = Table(box=None, pad_edge=False)
    for column in ("name", "state", "licence", "note"):
        table.add_column(_word(options, f"column_{column}"), no_wrap=column in ("name", "state"), overflow="fold")
    in_use = _in_use(options.lang)
    for voice in catalogue.voices(options.lang):
        state = "in_use" if voice == in_use else "installed" if _installed(voice, options.lang) else "absent"
        note = _word(options, voice.note) if voice.note else ""
        table.add_row(voice.name, _word(options, state), voice.licence, note)
    Console(markup=False, highlight=False).print(table)
    print(_word(options, "how"))
    return 0


def _play(options: argparse.Namespace) -> int:
    troubles: list[Message] = []
    name = _ready(options).name if options.name else None
    speaker = open_speaker(
        options.lang, mute=False, to_file=options.speak_to, effects=False, voice=name, notify=troubles.append
    )
    try:
        text = options.say or area(options.lang, "sound")["sample"]
        speaker.say([Line(text)], lambda line: print(f"{speaker.voice or '-'}: {line.text}", flush=True))
        speaker.wait()
    finally:
        speaker.close()
    for trouble in troubles:
        printer(options.lang)(trouble)
    return 1 if troubles else 0


def _install(options: argparse.Namespace) -> int:
    voice = _named(options)
    print(_word(options, "licence", name=voice.name, licence=voice.licence), flush=True)
    if voice.note:
        print(f"{voice.name}: {_word(options, voice.note)}", flush=True)
    install(voice, options.lang, printer(options.lang))
    print(_word(options, "chosen" if voice == _in_use(options.lang) else "ready", name=voice.name))
    return 0


def _use(options: argparse.Namespace) -> int:
    name = "" if options.name == "auto" else _ready(options).name
    if not catalogue.keep_choice(options.lang, name):
        raise UserError("sound.not_kept")
    print(_word(options, "chosen", name=name) if name else _word(options, "automatic"))
    return 0


_ACTIONS = {"list": _list, "play": _play, "install": _install, "use": _use}
