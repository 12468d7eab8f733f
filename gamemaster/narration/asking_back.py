"""Proposals, and what helps with an answer that was unclear."""

from gamemaster.narration.line import Line
from gamemaster.narration.telling import About, Telling
from gamemaster.rules.commands import ATTACKS, OTHER_ROLE, Command, Enlist, Stop
from gamemaster.rules.events.event import Event

_MOST_PROPOSED = 4


def proposal(t: Telling, commands: tuple[Command, ...]) -> None:
    """Each command as a question of its own, all in one line, so that one yes answers them."""
    names = tuple(t.names.spoken(each.name) for each in commands if each.name and each == Enlist(name=each.name))
    if len(names) == len(commands) > 1:
        sentences = [t.sentence("proposal-enlist-several", name=names)]
    else:
        sentences = [_worded(t, command) for command in commands[:_MOST_PROPOSED]]
    t.lines.append(Line(" ".join(sentences), events=tuple(t.untold)))
    t.untold.clear()


def _setup_keys(command: Command, is_armed: bool) -> list[str]:
    """The lines that ask about all that a command of set-up would do, the fullest first."""
    has_role = command.option not in (None, OTHER_ROLE)
    endings: dict[str, dict[str, object]] = {
        "enlist": {
            "unnamed": not command.name,
            "target": command.target,
            "weapon": is_armed,
            "kind": has_role,
            "side": command.side,
        },
        "name": {"new": command.name},
        "new_game": {"chosen": command.option},
        "start": {"side": command.side},
    }
    return [f"proposal-{command.intent}-{key}" for key, holds in endings.get(command.intent, {}).items() if holds]


def _worded(t: Telling, command: Command) -> str:
    parts = [part for part in ("actor", "target", "value") if getattr(command, part) is not None]
    option = command.option or ""
    weapons = [weapon for weapon in option.split("+") if weapon in t.view.table.numbers.weapons]
    endings = [f"-{variant}" for variant in (option, "weapon" if weapons else "", "-".join(parts)) if variant]
    intents = (command.intent, *(["attack"] if command.intent in ATTACKS else []))
    keys = [f"proposal-{intent}{ending}" for intent in intents for ending in (*endings, "")]
    keys[:0] = _setup_keys(command, bool(weapons))
    if isinstance(command, Stop):
        keys.insert(0, f"asked-confirm_stop-{option}")
    key = t.key(*keys, "asked-did_you_mean")
    return t.sentence(
        key,
        About(command.side, command.actor, command.target, value=command.value),
        name=t.names.spoken(command.name) if command.name else None,
        kind=t.word("kind", t.game.roster.plain if weapons else option),
        game=t.word("game", option),
        weapon=tuple(map(t.names.spoken_weapon, weapons)) or None,
    )


def hint(t: Telling, event: Event) -> None:
    topic = "unit" if event.target else event.detail
    t.say(t.key(f"answer-{event.name}-{topic}", f"answer-{event.name}", "answer-way_out"), event)
