"""Reads a tap as a Command. Only what the page's own buttons can send is let through."""

import json
from itertools import combinations
from typing import Any

from gamemaster.rules.catalogue import GAMES
from gamemaster.rules.commands import NEEDS_TARGET, Command
from gamemaster.rules.table import SIDES, Table

MAX_BYTES = 1000

# str: the parts that it must have, and those that it may have.
_PARTS: dict[str, tuple[set[str], set[str]]] = {
    **{intent: ({"actor", "target"}, {"option"}) for intent in NEEDS_TARGET},
    **{intent: (set(), set()) for intent in ("pass", "yes", "no", "undo", "pause", "resume", "rematch", "start")},
    "move": (set(), {"actor", "option"}),
    "roll": (set(), {"value"}),
    "name": ({"target"}, set()),
    "choose_side": ({"side"}, set()),
}


def _options(intent: str) -> set[str]:
    """Any of the manners that some game has for it. The rules pass over those of another game."""
    manners = (game.manners.get(intent, ()) for game in GAMES.values())
    return {"_".join(some) for own in manners for size in range(len(own)) for some in combinations(own, size + 1)}


def read_tap(body: bytes, table: Table) -> tuple[Command, int] | None:
    """The command and the version that it was made on, or None for anything else."""
    try:
        parts = json.loads(body)
    except (ValueError, RecursionError):
        return None
    if not isinstance(parts, dict) or any(type(part) not in (str, int) for part in parts.values()):
        return None
    intent, version = parts.pop("intent", None), parts.pop("version", None)
    if intent not in _PARTS or not isinstance(version, int):
        return None
    needed, optional = _PARTS[intent]
    units = [figure.id for figure in table.figures]
    allowed: dict[str, Any] = {
        "actor": units,
        "target": units,
        "side": SIDES,
        "value": range(1, 7),
        "option": _options(intent),
    }
    if needed <= parts.keys() <= needed | optional and all(part in allowed[name] for name, part in parts.items()):
        return Command.of(intent, **parts), version
    return None
