"""A snapshot as the page wants it."""

from typing import Any

from gamemaster.narration.names import Names
from gamemaster.rules.commands import Command
from gamemaster.rules.events import Event, Question
from gamemaster.rules.table import PHASES, SIDES, Figure
from gamemaster.rules.view import View
from gamemaster.screens.web.photos import Album
from gamemaster.screens.web.portraits import gear, portrait, weapon_picture
from gamemaster.session.ports import Snapshot


def fields(record: Command | Event | Question) -> dict[str, Any]:
    return {name: value for name, value in vars(record).items() if value not in (None, ()) and name != "about"}


def describe(snapshot: Snapshot, album: Album, lang: str) -> dict[str, Any]:
    view = snapshot.view
    names = Names(lang, view.table)
    return {
        "version": snapshot.version,
        "game": view.table.game,
        "rules": view.table.rules,
        "stage": snapshot.stage,
        "turn": view.turn,
        "over": view.over,
        "winner": view.winner,
        "sides": {side: view.table.players.get(side) or names.side(side) for side in SIDES},
        "active": view.active,
        "actions": None if view.actions_left is None else view.actions_left + view.shot_in_hand,
        "round": view.round,
        "phase": view.phase,
        "phases": {phase: names.phase(phase) for phase in PHASES} if view.table.game == "fury" else {},
        "dice": snapshot.last_dice,
        "can_undo": snapshot.can_undo,
        "awaiting": snapshot.awaiting,
        "question": snapshot.question and {**fields(snapshot.question), "text": snapshot.question_text},
        "units": [_unit(figure, view, names) | {"photo": album.find(figure)} for figure in view.table.figures],
    }


def _unit(figure: Figure, view: View, names: Names) -> dict[str, Any]:
    unit, table = view.units[figure.id], view.table
    picture = portrait(figure)
    has_twin = any(other is not figure and portrait(other) == picture for other in table.army(figure.side))
    has_peer = sum(other.kind == figure.kind for other in table.army(figure.side)) > 1
    weapons = [(weapon, table.numbers.weapons[weapon].range is not None) for weapon in unit.weapons]
    return {
        **vars(unit),
        "id": figure.id,
        "side": figure.side,
        "name": names.unit(figure.id),
        "vehicle": table.is_vehicle(figure.id),
        "picture": picture,
        "gear": gear(figure),
        "pips": figure.number if has_twin or (picture == figure.kind and has_peer) else None,
        "wounds": [{"kind": wound, "name": names.wound(wound)} for wound in unit.wounds],
        "weapons": [
            {"key": weapon, "gun": gun, "picture": weapon_picture(weapon, gun), "name": names.weapon(weapon)}
            for weapon, gun in weapons
        ],
    }
