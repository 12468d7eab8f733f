"""Seeded random games, with legal and illegal commands mixed."""

import random
from copy import deepcopy

import pytest

from gamemaster.house.armies import read_table
from gamemaster.rules import game
from gamemaster.rules.catalogue import GAMES
from gamemaster.rules.commands import NEEDS_TARGET, Command, Name, Roll, Start
from gamemaster.rules.fury.numbers import WEAPONS
from gamemaster.rules.skirmish.numbers import KINDS
from gamemaster.rules.state import Attempt


def random_army(name, rng):
    if name == "skirmish":
        return ",".join(["soldier"] * rng.randint(0, 3) + rng.sample(list(KINDS)[1:], rng.randint(1, 3)))
    fighters = rng.choices([*WEAPONS, "pistol+knife"], k=rng.randint(1, 4))
    return ",".join(fighters + rng.choices(["tank", "cybertank"], k=rng.randint(0, 2)))


def random_table(name, rng):
    rules = [rule for rule in GAMES[name].optional_rules if rng.random() < 0.5]
    return read_table(name, random_army(name, rng), random_army(name, rng), "en", rules)


def answer_to(question, rng):
    if question.kind == "die":
        return Roll(value=rng.randint(1, 6))
    if question.units:
        return Name(target=rng.choice(question.units))
    return Command.of(rng.choice(["yes", "no"]))


def wild_command(state, rng):
    units, intent = list(state.board.units), rng.choice(["move", "pass", "next_round", *sorted(NEEDS_TARGET)])
    return Command.of(intent, rng.choice(units), rng.choice(units) if intent in NEEDS_TARGET else None)


@pytest.mark.parametrize("name", ["skirmish", "fury"])
@pytest.mark.parametrize("seed", range(25))
def test_a_random_game_keeps_its_invariants_and_ends(name, seed):
    rng, rolled = random.Random(seed), []

    def roller():
        rolled.append(rng.randint(1, 6))
        return rolled[-1]

    state = game.lay_out(random_table(name, rng), real_dice=("red",) if seed % 3 == 0 else ())
    attempt, is_legal = Attempt(Start()), True
    for _ in range(3000):
        before, dice_before = deepcopy(state), len(rolled)
        outcome = game.play(state, attempt, roller)
        assert state == before, "the rules changed a state in place"
        if outcome.attempt is None:
            assert not is_legal
            assert (outcome.state, len(rolled)) == (before, dice_before)
        state, view = outcome.state, game.view(outcome.state)
        for unit, now in view.units.items():
            assert now.health is None or (0 <= now.health <= now.max_health and now.alive == (now.health > 0))
            assert before.board.units[unit].alive or not now.alive
        if view.over:
            break
        choices = game.choices(state)
        is_legal = bool(state.waiting or outcome.offer) or rng.random() < 0.7
        if state.waiting:
            attempt = Attempt(answer_to(state.waiting.question, rng))
        elif outcome.offer:
            attempt = outcome.offer[1]
        else:
            assert choices, "nobody can do anything"
            attempt = Attempt(rng.choice(choices) if is_legal else wild_command(state, rng))
    assert view.over
