"""Proposals, and what helps with an answer that was unclear."""

from gamemaster.narration.line import Line
from gamemaster.narration.telling import About, Telling
from gamemaster.rules.commands import ATTACKS, Command, Stop
from gamemaster.rules.events.event import Event

_MOST_PROPOSED = 4


def proposal(t: Telling, commands: tuple[Command, ...]) -> None:
    """Each command as a question of its own, all in one line, so that one yes answers them."""
    sentences = [_worded(t, command) for command in commands[:_MOST_PROPOSED]]
    t.lines.append(Line(" ".join(sentences), events=tuple(t.untold)))
    t.untold.clear()


def _worded(t: Telling, command: Command) -> str:
    parts = [part for part in ("actor", "target", "value") if getattr(command, part) is not None]
    option = command.option or ""
    weapons = [weapon for weapon in option.split("+") if weapon in t.view.table.numbers.weapons]
    endings = [f"-{variant}" for variant in (option, "weapon" if weapons else "", "-".join(parts)) if variant]
    intents = (command.intent, *(["attack"] if command.intent in ATTACKS else []))
    keys = [f"proposal-{intent}{ending}" for intent in intents for ending in (*endings, "")]
    if isinstance(command, Stop):
        keys.insert(0, f"asked-confirm_stop-{option}")
    key = t.key(*keys, "asked-did_you_mean")
    return t.sentence(
        key,
        About(command.side, command.actor, command.target, value=command.value),
        name=t.names.spoken(command.name) if command.name else None,
        kind=t.word("kind", option),
        game=t.word("game", option),
        weapon=tuple(map(t.names.spoken_weapon, weapons)) or None,
    )


def hint(t: Telling, event: Event) -> None:
    topic = "unit" if event.target else event.detail
    t.say(t.key(f"answer-{event.name}-{topic}", f"answer-{event.name}", "answer-way_out"), event)
