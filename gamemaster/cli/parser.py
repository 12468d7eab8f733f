"""An argument parser whose complaints are one line in the user's language."""

import argparse
import re
from typing import NoReturn

from gamemaster.messages import UserError

# argparse offers its complaints only as English text.
_COMPLAINTS = {
    "bad_choice": r"argument (?P<argument>\S+): invalid choice: (?P<value>.*) \(choose from (?P<choices>.*)\)",
    "bad_number": r"argument (?P<argument>\S+): invalid (?:int|float) value: (?P<value>.*)",
    "needs_value": r"argument (?P<argument>\S+): expected .*",
    "not_together": r"argument (?P<argument>\S+): not allowed with argument (?P<another>\S+)",
    "unknown_argument": r"unrecognized arguments: (?P<argument>.*)",
    "missing_argument": r"the following arguments are required: (?P<argument>.*)",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        for key, pattern in _COMPLAINTS.items():
            if found := re.fullmatch(pattern, message, re.DOTALL):
                facts = {slot: text.replace("'", "")[:200] for slot, text in found.groupdict().items()}
                raise UserError(f"cli.{key}", command=self.prog, **facts)
        raise UserError("cli.bad_arguments", command=self.prog, complaint=message)
