"""Writes docs/sample-games.md: `python -m tools.sample_games`.

Two made-up players pick legal actions at random and type them. The product's own grammar, rules and narrator do
the rest. `--show LANG GAME` prints one game on the default table instead, for reading.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gamemaster.cli.arguments import plan_from
from gamemaster.language.interpreter import Interpreter
from gamemaster.narration.book import TONES
from gamemaster.narration.line import Line
from gamemaster.narration.narrator import Narrator
from gamemaster.rules import game
from gamemaster.rules.commands import Command, Name, Pass, Rematch, Roll, Yes
from gamemaster.rules.events.event import Event
from gamemaster.rules.state import Attempt
from gamemaster.session.dice import Dice
from gamemaster.session.evening import Evening
from gamemaster.session.saving.journal import Journal

PAGE = Path(__file__).resolve().parent.parent / "docs" / "sample-games.md"
INTRODUCTION = """# Sample games

The product generated these games: the dice are seeded, and a script picked the players' actions and typed them.
The narration lines were written by a language model, and no native speaker has checked them.
The tips of a first game are left out. To write this page again, run `python -m tools.sample_games`.
"""
TITLES = {"en": "English", "ko": "Korean", "ru": "Russian", "skirmish": "skirmish", "fury": "Beast Fury"}
TOYS = {
    "en": ("tiger", "fox", "Rex", "duck"),
    "ko": ("호랑이", "곰", "티라노", "펭귄"),
    "ru": ("лев", "горилла", "Чебурашка", "Баба Яга"),
}
ARMIES = {
    "skirmish": ("soldier:{0},soldier:{1},soldier,sniper", "soldier:{2},soldier:{3},robot"),
    "fury": ("carbine:{0},axe:{1},tank", "machinegun:{2},sword:{3},cybertank"),
}
SEEDS = {"skirmish": 2, "fury": 10}


@dataclass(frozen=True)
class Exchange:
    said: str
    events: Sequence[Event]
    lines: Sequence[Line]


class Sitting:
    """One evening with no sound and no save."""

    def __init__(self, narrator, name, seed, armies=(None, None), rules=(), real_dice=()):
        red, blue = armies
        options = argparse.Namespace(game=name, red=red, blue=blue, rule=list(rules), house=None, lang=narrator.lang)
        plan = replace(plan_from(options), armies_given=bool(red), real_dice=real_dice)
        self.narrator = narrator
        self.chance = random.Random(seed)
        self._journal = Journal(narrator.lang, print, saving=False)
        self.evening = Evening(plan, self._journal, Dice.from_text(None, seed), lambda: 0.0)
        self.opening = self._told("", self.evening.open())

    @property
    def view(self):
        return game.view(self.evening.state)

    def _told(self, said: str, events: Sequence[Event]) -> Exchange:
        new = set(map(id, events))
        earlier = [event for event in self._journal.history.events() if id(event) not in new]
        return Exchange(said, events, self.narrator.tell(events, self.view, earlier))

    def command(self, command: Command) -> Exchange:
        return self._told("", self.evening.hear([command]))

    def next_command(self) -> Command:
        """An answer to the open question, or else an attack, mostly."""
        if question := self.evening.question:
            if question.kind == "die":
                return Roll(value=self.chance.randint(1, 6))
            return Name(target=question.units[0]) if question.kind == "counter_target" else Yes()
        if self.view.over:
            return Rematch()
        state = self.evening.state
        if not self.view.phase and self.chance.random() < 0.1:
            return self.chance.choice(game.choices(state))
        # In Beast Fury this family says only its attacks, and lets play jump to their steps.
        for _ in range(20):
            attacks = [choice for choice in game.choices(state) if choice.target and choice.option is None]
            if attacks:
                return self.chance.choice(attacks)
            state = game.play(state, Attempt(Pass()), lambda: 1).state
        return Pass()

    def typed_game(self) -> Iterator[Exchange]:
        yield self.opening
        interpreter = Interpreter(self.narrator.lang, self.view.table)
        while not self.view.over:
            said = interpreter.say(self.next_command())
            commands = interpreter.read(said, self.evening.context()).commands
            if not commands:
                raise SystemExit(f"The grammar does not read its own sentence: {said}")
            yield self._told(said, self.evening.hear(commands))


def transcript(sitting: Sitting) -> str:
    rows = []
    for exchange in sitting.typed_game():
        rows += [f"> {exchange.said}"] if exchange.said else []
        rows.append(" ".join(line.text for line in exchange.lines))
    return "\n".join(rows)


def page() -> str:
    parts = [INTRODUCTION]
    for lang, toys in TOYS.items():
        for name, armies in ARMIES.items():
            sitting = Sitting(Narrator(lang, seed=1), name, SEEDS[name], [army.format(*toys) for army in armies])
            parts.append(f"## {TITLES[lang]}: {TITLES[name]}\n\n```text\n{transcript(sitting)}\n```\n")
    return "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", nargs=2, metavar=("LANG", "GAME"))
    parser.add_argument("--tone", choices=TONES, default="gentle")
    parser.add_argument("--terse", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.show:
        lang, name = options.show
        print(transcript(Sitting(Narrator(lang, options.tone, options.terse, seed=options.seed), name, options.seed)))
    else:
        PAGE.write_text(page(), "utf-8")


if __name__ == "__main__":
    main()
