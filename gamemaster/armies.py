"""Reads armies as people type them, and holds the default tables."""

import contextlib
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

from gamemaster import limits
from gamemaster.folders import VOICES
from gamemaster.messages import UserError
from gamemaster.rules import muster
from gamemaster.rules.numbers import Numbers
from gamemaster.rules.table import OPTIONAL_RULES, Figure, GameName, Side, Table

_SPELLINGS = {"armored": "armoured"}


@cache
def _defaults(lang: str) -> dict[str, Any]:
    return tomllib.loads((VOICES / lang / "tables.toml").read_text("utf-8"))


def spare_names(lang: str) -> list[str]:
    return _defaults(lang)["spare_names"]


def _shown(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text[: limits.NAME_CHARACTERS])


def _read_recruit(entry: str, game: GameName, side: Side, numbers: Numbers) -> muster.Recruit:
    kind, _, name = (" ".join(part.split()) for part in entry.partition(":"))
    if name and not (name.isprintable() and any(letter.isalnum() for letter in name)):
        raise UserError("army.unspeakable", side=side, name=_shown(name))
    kind = _SPELLINGS.get(kind.casefold(), kind.casefold())
    found = muster.recruit(game, kind, name or None, numbers)
    if found is None:
        choices = ", ".join(muster.kinds_of(game, numbers))
        raise UserError("army.unknown_kind", side=side, kind=_shown(kind), choices=choices)
    return found


def read_army(text: str, game: GameName, side: Side, numbers: Numbers) -> tuple[Figure, ...]:
    """`KIND[:NAME]`, comma-separated."""
    with contextlib.suppress(UnicodeError):  # under an ASCII locale, an argument's other letters arrive as raw bytes
        text = text.encode("utf-8", "surrogateescape").decode("utf-8")
    entries = [entry for entry in unicodedata.normalize("NFC", text).split(",") if entry.strip()]
    entries = entries[: limits.FIGURES_A_SIDE + 1]
    army = muster.enlist(side, (_read_recruit(entry, game, side, numbers) for entry in entries))
    if found := muster.fault(army, numbers):
        reason, figure = found
        raise UserError(
            f"army.{reason}",
            side=side,
            kind=_shown("+".join(figure.weapons) or figure.kind),
            name=_shown(figure.name or ""),
            most=limits.FIGURES_A_SIDE,
            longest=limits.NAME_CHARACTERS,
            guns=", ".join(key for key, weapon in numbers.weapons.items() if weapon.range is not None),
            hand=", ".join(key for key, weapon in numbers.weapons.items() if weapon.range is None),
        )
    if not muster.has_fighter(army, numbers):
        choices = ", ".join(numbers.kinds if game == "skirmish" else numbers.weapons)
        raise UserError("army.needs_fighter", side=side, choices=choices)
    return army


def read_table(
    game: GameName,
    red: str | None,
    blue: str | None,
    lang: str,
    rules: Iterable[str] = (),
    numbers: Numbers | None = None,
) -> Table:
    """A side given as None gets its default army."""
    numbers = numbers or Numbers()
    chosen = [rule.strip().casefold() for rule in rules]
    for rule in chosen:
        if rule not in OPTIONAL_RULES[game]:
            raise UserError("army.unknown_rule", rule=_shown(rule), game=game, choices=", ".join(OPTIONAL_RULES[game]))
    if game == "skirmish" and red is None and blue is None:
        chosen.append("ready")  # so that "sniper shoots the robot" works as the very first sentence
    default = _defaults(lang)[game]
    figures = read_army(default["red"] if red is None else red, game, "red", numbers)
    figures += read_army(default["blue"] if blue is None else blue, game, "blue", numbers)
    return Table(game, figures, tuple(dict.fromkeys(chosen)), numbers)
