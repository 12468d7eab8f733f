"""The commented example. It is made from the standard tables, so it cannot drift from them."""

import json
import textwrap
from collections.abc import Iterator

from gamemaster.house.armies import read_table, written
from gamemaster.house.reader import VERSION
from gamemaster.messages import Message
from gamemaster.narration.names import Names
from gamemaster.rules.numbers import KINDS, VEHICLES, WEAPONS
from gamemaster.rules.table import OPTIONAL_RULES, SIDES, GameName

_WIDTH = 80
_RULE_TO_TRY = {"skirmish": "ready", "fury": "heal"}


def example(lang: str) -> str:
    """As written it gives the standard games; each line that would change one is commented out."""
    return "\n".join(_lines(lang)) + "\n"


def _lines(lang: str) -> Iterator[str]:
    names = Names(lang, read_table("skirmish", None, None, lang))
    yield from _comment("about", lang)
    yield f"version = {VERSION}"
    yield ""
    yield from _comment("game", lang)
    yield '# game = "fury"'

    yield from _game("skirmish", lang)
    yield ""
    yield from _comment("kinds", lang)
    for key, kind in KINDS.items():
        yield from _entry(f"skirmish.kinds.{key}", names.kind(key), vars(kind))

    yield from _game("fury", lang)
    yield ""
    yield from _comment("weapons", lang)
    for key, weapon in WEAPONS.items():
        yield from _entry(f"fury.weapons.{key}", names.weapon(key), {"power": weapon.power, "range": weapon.range})
    yield ""
    yield from _comment("new_weapon", lang)
    yield from ("# [fury.weapons.crossbow]", f"# name = {_quoted(Message('house.crossbow').text(lang))}")
    yield from ("# power = 2", "# range = 8", "")
    yield from _comment("vehicles", lang)
    for key, vehicle in VEHICLES.items():
        yield from _entry(f"fury.vehicles.{key}", names.kind(key), vars(vehicle))


def _game(game: GameName, lang: str) -> Iterator[str]:
    table = read_table(game, None, None, lang)
    yield from ("", f"[{game}]")
    yield from _comment(f"{game}_armies", lang)
    for side in SIDES:
        yield f"# {side} = {_quoted(', '.join(map(written, table.army(side))))}"
    yield ""
    yield from _comment(f"{game}_rules", lang)
    for rule in OPTIONAL_RULES[game]:
        yield f"#   {rule}: {Names(lang, table).word('rule', rule)}"
    yield f'# rules = ["{_RULE_TO_TRY[game]}"]'


def _entry(place: str, name: str, numbers: dict[str, int | None]) -> Iterator[str]:
    yield from ("", f"[{place}]  # {name}")
    yield from (f"{field} = {number}" for field, number in numbers.items() if number is not None)


def _comment(key: str, lang: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(Message(f"house.example_{key}").text(lang), _WIDTH)]


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
