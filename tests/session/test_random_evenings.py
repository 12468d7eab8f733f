"""Any command at any moment is answered in words, and what is on disk is what is being played."""

import random

import pytest

from gamemaster.folders import LANGUAGES
from gamemaster.narration.narrator import Narrator
from gamemaster.rules import game
from gamemaster.rules.catalogue import GAMES
from gamemaster.rules.commands import HARMLESS, NEEDS_ACTOR, NEEDS_TARGET, Command, Resume, Start
from gamemaster.rules.fury.phases import PHASES
from gamemaster.session.dice import Dice
from gamemaster.session.saving import save_format
from gamemaster.session.saving.journal import folder
from tests.rules.test_random_games import answer_to, random_army
from tests.session.family import Family

OPTIONS = {
    "shoot": [None, "real"],
    "move": [None, "rolled", "straight"],
    "go_to": [phase.name for phase in PHASES],
    "voice": ["slower", "terse"],
    "head_start": ["figure", "bonus", "rerolls"],
    "real_dice": ["on", "off", "off"],
    "rule": ["on", "off"],
    "gender": ["feminine"],
    "new_game": [None, *GAMES],
    "enlist": ["soldier", "sniper", "fighter", "axe", "pistol+knife", "tank"],
}
WITH_A_TARGET = NEEDS_TARGET | {"name", "status", "reach", "correct", "revive", "remove", "set_health", "gender"}
WITH_A_TARGET |= {"rename"}
WITH_A_SIDE = {"pass", "go_to", "hand_over", "head_start", "real_dice", "player", "enlist", "choose_side", "start"}
RULES = [rule for each in GAMES.values() for rule in each.optional_rules]


def any_command(family, rng):
    intent, units = rng.choice(list(Command.by_tag)), [None, *family.view.units]
    names = RULES if intent == "rule" else ["owl", "곰", "Баба Яга", "{R2}"]
    return Command.of(
        intent,
        actor=rng.choice(units) if intent in NEEDS_ACTOR | {"correct"} else None,
        target=rng.choice(units) if intent in WITH_A_TARGET else None,
        side=rng.choice([None, "red", "blue"]) if intent in WITH_A_SIDE else None,
        value=rng.choice([None, 0, 1, 4, 7]) if intent in ("roll", "correct", "set_health", "bedtime") else None,
        option=rng.choice(OPTIONS.get(intent, [None])),
        name=rng.choice(names) if intent in ("rule", "player", "enlist", "rename", "name") else None,
    )


def likely_command(family, rng):
    if family.evening.stage == "paused":
        return Resume()
    if family.evening.question:
        return answer_to(family.evening.question, rng)
    return rng.choice(game.choices(family.evening.state) or [Start()])


@pytest.mark.parametrize("seed", range(12))
def test_a_random_evening(seed):
    rng, name = random.Random(seed), list(GAMES)[seed % 2]
    red, blue = (random_army(name, rng) if seed % 4 < 2 else None for _ in range(2))
    family = Family(Dice(seed=seed), red, blue, name, first=None)
    narrator = Narrator(LANGUAGES[seed % len(LANGUAGES)], seed=seed)
    for _ in range(200):
        before = family.evening.state
        command = likely_command(family, rng) if rng.random() < 0.4 else any_command(family, rng)
        for events in (family.say_all(command).events, family.wait(rng.choice([0, 0, 0, 30, 130])).events):
            assert bool(narrator.tell(events, family.view, family.journal.history.events())) == bool(events), events
        if command.intent in HARMLESS and not family.events:
            assert family.evening.state == before
    family.say("resume").say("real_dice", option="on")
    stored = [save_format.read(path) for path in folder().glob("*.game")]
    assert not any(save.damaged for save in stored)
    assert family.journal.history.done in [save.history.done for save in stored]
