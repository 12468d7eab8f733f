"""What would help in this room, worked out from the misses and the levels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from gamemaster.family_tests.scoring import Result, count
from gamemaster.house.armies import spare_names
from gamemaster.language.sounds import likeness
from gamemaster.messages import Message
from gamemaster.narration.names import Names
from gamemaster.rules.table import Table

_CLIPPED_SHARE = 0.005
_FAINT_DB = -45
_CLEAR_OF_THE_ROOM_DB = 15


def _about_levels(results: Sequence[Result]) -> Iterator[Message]:
    if median(result.levels.clipped for result in results) > _CLIPPED_SHARE:
        yield Message("recordings.advice_clipping")
    if median(result.levels.voice for result in results) < _FAINT_DB:
        yield Message("recordings.advice_faint")
    if median(result.levels.voice - result.levels.room for result in results) < _CLEAR_OF_THE_ROOM_DB:
        yield Message("recordings.advice_noise")


def _named_units(result: Result) -> list[tuple[str, str | None]]:
    """Each unit that was named, with the one heard in its place. Empty when the sentence was lost whole."""
    if len(result.heard.commands) != 1:
        return []
    clip, command = result.clip, result.heard.commands[0]
    if not (command.actor or command.target):
        return []
    if (clip.actor, clip.target) == (command.target, command.actor):
        return []  # the endings were misheard, not the names
    return [(said, heard) for said, heard in ((clip.actor, command.actor), (clip.target, command.target)) if said]


def _troublesome_units(results: Sequence[Result]) -> dict[str, str | None]:
    """Units taken for another, with that other; and those lost more often than not, while others were heard."""
    pairs = [pair for result in results for pair in _named_units(result)]
    mistaken: dict[str, str | None] = {said: heard for said, heard in pairs if heard not in (said, None)}
    named = Counter(unit for result in results for unit in (result.clip.actor, result.clip.target) if unit)
    caught = Counter(said for said, heard in pairs if said == heard)
    if 2 * caught.total() < named.total():
        return mistaken
    return {unit: None for unit, times in named.items() if 1 < times > 2 * caught[unit]} | mistaken


def _about_names(results: Sequence[Result], lang: str, table: Table) -> Iterator[Message]:
    names = Names(lang, table)
    in_use = [names.unit(figure.id).casefold() for figure in table.figures]
    troubles = _troublesome_units(results)
    renamed: set[str] = set()
    for unit, taken_for in troubles.items():
        spare = [name for name in spare_names(lang) if name not in in_use]
        if taken_for in renamed or not spare:
            continue
        better = min(spare, key=lambda name: max(likeness(lang, name, used) for used in in_use))
        in_use.append(better)
        renamed.add(unit)
        if taken_for:
            yield Message("recordings.advice_alike", name=names.unit(unit), other=names.unit(taken_for), better=better)
        else:
            yield Message("recordings.advice_lost_name", name=names.unit(unit), better=better)


def advise(results: Sequence[Result], lang: str, table: Table, better_model: Message | None) -> list[Message]:
    """`better_model` says how to get a better recogniser than the one used, if there is one."""
    if count(results, "right") == len(results):
        return [Message("recordings.advice_none")]
    advice = [*_about_levels(results), *_about_names(results, lang, table)]
    if any(result.clip.intent == "roll" and result.verdict != "right" for result in results):
        advice.append(Message("recordings.advice_dice"))
    if count(results, "false"):
        advice.append(Message("recordings.advice_wake_word"))
    if better_model and count(results, "missed", "wrong"):
        advice.append(better_model)
    return advice or [Message("recordings.advice_listen")]
