"""Reads a house file's kinds, weapons and vehicles over the standard ones."""

import re
from dataclasses import replace
from typing import TypeVar

from gamemaster import limits
from gamemaster.folders import LANGUAGES
from gamemaster.house.section import Section
from gamemaster.messages import shown
from gamemaster.morphology.folding import folded
from gamemaster.narration.names import Names
from gamemaster.rules.definition import Definition
from gamemaster.rules.numbers import Kind, Numbers, Vehicle, Weapon
from gamemaster.rules.table import Table

KIND_LIMITS = {"points": (0, 99), "move": (1, 99), "range": (1, 99), "shots": (1, 9), "bonus": (0, 5)}
VEHICLE_LIMITS = {"durability": (1, limits.HEALTH), "shots": (1, 9)}
WEAPON_LIMITS = {"power": (0, 9), "range": (0, 99)}
MOST_NEW_WEAPONS = 30

# Armies are written with `,`, `:` and `+`, so a weapon's key holds none of them.
_WORDS = re.compile(r"[^\W\d_][\w '-]*")
Entry = TypeVar("Entry", Kind, Vehicle)


def read_numbers(section: Section, game: Definition, lang: str) -> Numbers:
    standard = game.roster.numbers
    return Numbers(
        kinds=_changed(standard.kinds, section.section("kinds"), KIND_LIMITS),
        weapons=_read_weapons(section.section("weapons"), game, lang),
        vehicles=_changed(standard.vehicles, section.section("vehicles"), VEHICLE_LIMITS),
    )


def _changed(standard: dict[str, Entry], group: Section, bounds: dict[str, tuple[int, int]]) -> dict[str, Entry]:
    group.allow(standard)
    changed = {}
    for key, entry in standard.items():
        section = group.section(key)
        section.allow(bounds)
        changed[key] = replace(
            entry, **{field: section.number(field, *bounds[field], getattr(entry, field)) for field in bounds}
        )
    return changed


def _read_weapons(group: Section, game: Definition, lang: str) -> dict[str, Weapon]:
    usual, not_weapons = game.roster.numbers.weapons, (game.roster.plain, *game.roster.numbers.vehicles)
    weapons = usual.copy()
    standard = {folded(key): key for key in usual}
    written = {}
    for spelling in group.written_keys():
        key = standard.get(folded(spelling)) or " ".join(spelling.casefold().split())
        if not _speakable(key) or folded(key) in not_weapons:
            raise group.error(spelling, "bad_name", value=shown(spelling), longest=limits.NAME_CHARACTERS)
        weapons[key] = _read_weapon(group.section(spelling), key, usual, lang)
        written[key] = spelling
        if len(weapons) > len(usual) + MOST_NEW_WEAPONS:
            raise group.error(spelling, "too_many_weapons", most=MOST_NEW_WEAPONS)

    names = Names(lang, Table(game.name, (), numbers=Numbers(weapons=weapons)))
    plain = Names(lang, Table(game.name, ()))
    # A renamed standard weapon still answers to its standard name.
    owners = {folded(plain.weapon(key)): key for key in usual} | {folded(plain.kind(key)): key for key in not_weapons}
    for key, spelling in written.items():
        owner = owners.setdefault(folded(names.weapon(key)), key)
        if owner != key:
            raise group.error(spelling, "name_taken", name=names.weapon(key), owner=owner)
    return weapons


def _read_weapon(section: Section, key: str, usual: dict[str, Weapon], lang: str) -> Weapon:
    section.allow([*WEAPON_LIMITS, "name", "names"])
    standard = usual.get(key)
    least, most = WEAPON_LIMITS["power"]
    if standard is None and "power" not in section:
        raise section.error("power", "missing_number", least=least, most=most, choices=", ".join(usual))
    power = section.number("power", least, most, standard.power if standard else least)
    reach = section.number("range", *WEAPON_LIMITS["range"], (standard.range or 0) if standard else 0)

    by_language = section.section("names")
    by_language.allow(LANGUAGES)
    names = {each: _name(by_language, each) for each in LANGUAGES if each in by_language}
    # `name` is in the family's own language, so it must not rename a standard weapon in the others.
    if "name" in section:
        names = {lang: _name(section, "name")} | names
    if standard is None:
        fallback = _name(section, "name") if "name" in section else next(iter(names.values()), re.sub("[_-]", " ", key))
        names = dict.fromkeys(LANGUAGES, fallback) | names
    return Weapon(power, reach or None, names)


def _name(section: Section, key: str) -> str:
    name = section.text(key)
    if not _speakable(name):
        raise section.error(key, "bad_name", value=shown(name), longest=limits.NAME_CHARACTERS)
    return name


def _speakable(name: str) -> bool:
    return len(name) <= limits.NAME_CHARACTERS and bool(_WORDS.fullmatch(name))
