"""`gamemaster doctor`: checks the sound from microphone to speaker, and chooses devices."""

import argparse
from pathlib import Path
from typing import get_args

from gamemaster.audio import devices
from gamemaster.messages import Message

_ROLES: tuple[devices.Role, ...] = get_args(devices.Role)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--devices", action="store_true", help="only list the microphones and speakers")
    for role in _ROLES:
        parser.add_argument(f"--{role}", metavar="NAME", help=f"keep this {role}: a number, part of a name, or auto")
    parser.add_argument("--model", type=Path, metavar="DIR", help="check this model instead of the installed ones")


def _list_devices(lang: str) -> None:
    for role in _ROLES:
        print(Message(f"doctor.{role}s").text(lang))
        in_use = devices.in_use(role)
        rows = [f" {'*' if d == in_use else ' '} {n}  {d.name}" for n, d in enumerate(devices.listed(role), 1)]
        print(*rows or [f"   {Message('doctor.none').text(lang)}"], sep="\n")
    print(Message("doctor.how_to_choose").text(lang))


def run(options: argparse.Namespace) -> int:
    def tell(message: Message) -> None:
        print(message.text(options.lang), flush=True)

    for role in _ROLES:
        if (wanted := getattr(options, role)) is not None:
            devices.choose(role, wanted)
    if options.devices:
        _list_devices(options.lang)
        return 0

    from gamemaster.doctor.checks import examine

    failures = 0
    for finding in examine(options.lang, options.model, tell):
        print(finding.text(options.lang), flush=True)
        failures += finding.grade == "bad"
    tell(Message("doctor.to_mend" if failures else "doctor.ready"))
    return 1 if failures else 0
