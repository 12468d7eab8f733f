"""Reads a house file, and checks all of it, so that a mistake shows before the game and not in it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from gamemaster.house.armies import read_army, written
from gamemaster.house.numbers import read_numbers
from gamemaster.house.section import Section
from gamemaster.messages import UserError
from gamemaster.rules.numbers import Numbers
from gamemaster.rules.table import OPTIONAL_RULES, SIDES, GameName, Side
from gamemaster.textfiles import read_toml

VERSION = 1


@dataclass(frozen=True)
class House:
    numbers: Numbers = field(default_factory=Numbers)
    game: GameName | None = None
    armies: dict[GameName, dict[Side, str]] = field(default_factory=dict)
    rules: dict[GameName, tuple[str, ...]] = field(default_factory=dict)


def read_house(path: Path, lang: str) -> House:
    top = Section(path, read_toml(path, lang))
    if (version := top.number("version", 1, 999, VERSION)) > VERSION:
        raise UserError("house.newer", path=path, version=version, known=VERSION)
    top.allow(["version", "game", *OPTIONAL_RULES])
    games = {game: top.section(game) for game in OPTIONAL_RULES}
    games["skirmish"].allow([*SIDES, "rules", "kinds"])
    games["fury"].allow([*SIDES, "rules", "weapons", "vehicles"])
    numbers = read_numbers(games["skirmish"], games["fury"], lang)
    return House(
        numbers=numbers,
        game=cast(GameName, top.choose("game", top.text("game"), games)) if "game" in top else None,
        armies={
            game: {side: _army(section, game, side, numbers) for side in SIDES if side in section}
            for game, section in games.items()
        },
        rules={game: _rules(section, game) for game, section in games.items()},
    )


def _rules(section: Section, game: GameName) -> tuple[str, ...]:
    return tuple(dict.fromkeys(section.choose("rules", rule, OPTIONAL_RULES[game]) for rule in section.items("rules")))


def _army(section: Section, game: GameName, side: Side, numbers: Numbers) -> str:
    try:
        return ",".join(map(written, read_army(section.listing(side), game, side, numbers)))
    except UserError as error:
        raise section.error(side, error) from None
