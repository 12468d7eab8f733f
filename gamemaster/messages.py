"""Printed messages in the user's language, from `voices/LANG/messages/AREA.toml`."""

import tomllib
from collections.abc import Callable
from functools import cache

from gamemaster.folders import VOICES

Notify = Callable[["Message"], None]


@cache
def area(lang: str, name: str) -> dict[str, str]:
    return tomllib.loads((VOICES / lang / "messages" / f"{name}.toml").read_text("utf-8"))


class Message:
    """Something to tell the user, named `AREA.KEY`, by code that need not know the language."""

    def __init__(self, key: str, /, **facts: object) -> None:
        self.key = key
        self.facts = facts

    def text(self, lang: str) -> str:
        name, _, key = self.key.partition(".")
        facts = {slot: fact.text(lang) if isinstance(fact, Message) else fact for slot, fact in self.facts.items()}
        return area(lang, name)[key].format_map(facts)


class UserError(Message, Exception):
    """Bad input or a fault of the machine. Its message is one line that names the cause and the cure."""

    def __str__(self) -> str:
        return self.text("en")


def shown(value: object, longest: int = 60) -> str:
    """A user's value, fit for one line of a message."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "..."
    if isinstance(value, dict | list):
        return "{...}" if isinstance(value, dict) else "[...]"
    return "".join(each if each.isprintable() else "?" for each in str(value)[:longest])
