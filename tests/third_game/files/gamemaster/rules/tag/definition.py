"""What tag is."""

from gamemaster.rules.tag.rulebook import MostTags, Tag

from gamemaster.rules.definition import Definition, Roster
from gamemaster.rules.numbers import Kind, Numbers

DEFINITION = Definition(
    name="tag",
    rank=3,
    rulebook=Tag(),
    victory=MostTags(),
    roster=Roster(
        Numbers(kinds={"chaser": Kind(points=1), "hopper": Kind(points=2, bonus=1)}), plain="chaser", extra="chaser"
    ),
    verbs={"attack": "attack", "shoot": "attack"},
    optional_rules=("quick",),
    tips={("chased", None): "tagging"},
    remedies={"puffed": "actor"},
)
