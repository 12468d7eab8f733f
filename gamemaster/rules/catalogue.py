"""Finds the games: each is a folder here with a `definition` module."""

from importlib import import_module
from pathlib import Path

from gamemaster.rules.definition import Definition

_FOUND = (
    import_module(f"{__package__}.{file.parent.name}.definition").DEFINITION
    for file in Path(__file__).parent.glob("*/definition.py")
)
GAMES: dict[str, Definition] = {game.name: game for game in sorted(_FOUND, key=lambda game: game.rank)}
DEFAULT_GAME = next(iter(GAMES))
