"""Reads the model-written sentence files in grammars/LANG/sentences/.

A line that starts with "=" gives the commands that the sentences under it mean, joined by "+", or "talk". After a "|"
comes the situation: `fury`, and any field of Context.

    = shoot actor=red.sniper target=blue.robot + pass | turn=red last=move,red.sniper

In examples/, which only the intent classifier learns from, the meaning is just an intent and its option.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from gamemaster.house.armies import read_table
from gamemaster.language.context import Context
from gamemaster.language.interpreter import Interpreter
from gamemaster.rules.commands import Command

TOYS = {
    "ko": ("공룡", "토끼", "곰", "개구리", "오리", "사자"),
    "ru": ("динозавр", "кошка", "ёж", "лягушка", "утка", "лев"),
    "en": ("dinosaur", "rabbit", "bear", "frog", "duck", "lion"),
}
ARMIES = {
    "skirmish": ("soldier:{0},soldier:{1},soldier:{2},sniper", "soldier:{3},soldier:{4},soldier:{5},robot"),
    "fury": ("rifle:{0},axe:{1},pistol+knife:{2},tank", "sword:{3},machinegun:{4},hammer:{5},cybertank"),
}


@dataclass(frozen=True)
class Case:
    text: str
    commands: tuple[Command, ...]
    game: str
    context: Context
    label: str | None = None  # of an example, in place of its commands


@cache
def interpreter(lang: str, game: str = "skirmish") -> Interpreter:
    red, blue = (army.format(*TOYS[lang]) for army in ARMIES[game])
    return Interpreter(lang, read_table(game, red, blue, lang))


def command(words: str) -> Command:
    intent, *parts = words.split()
    fields: dict[str, Any] = dict(part.split("=") for part in parts)
    readers = {
        "value": int,
        "unsure": lambda parts: tuple(parts.split(",")),
        "name": lambda name: name.replace("_", " "),
    }
    return Command.of(intent, **{key: readers.get(key, str)(value) for key, value in fields.items()})


def situation(words: list[str]) -> Context:
    fields: dict[str, Any] = dict(word.split("=") for word in words if word != "fury")
    for key in fields.keys() & {"last", "partial"}:
        intent, *parts = fields[key].split(",")
        fields[key] = (
            Command.of(intent, *parts[1:], value=int(parts[0])) if intent == "roll" else Command.of(intent, *parts)
        )
    if "own_sides" in fields:
        fields["own_sides"] = tuple(fields["own_sides"].split(","))
    return Context(**fields | {"out": frozenset(filter(None, fields.get("out", "").split(",")))})


def cases(path: Path) -> list[Case]:
    found = []
    for line in filter(None, path.read_text("utf-8").splitlines()):
        if line.startswith("="):
            meaning, _, setting = line[1:].partition("|")
            label = meaning.strip().replace(" option=", ":") if path.parent.name == "examples" else None
            commands = () if label or meaning.strip() == "talk" else tuple(map(command, meaning.split(" + ")))
            game: str = "fury" if "fury" in setting.split() else "skirmish"
            context = situation(setting.split())
        else:
            found.append(Case(line, commands, game, context, label))
    return found
