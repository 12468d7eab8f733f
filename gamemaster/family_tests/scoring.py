"""Compares what was heard with what was said."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gamemaster.family_tests.folder import Clip, Index
from gamemaster.family_tests.levels import Levels
from gamemaster.hearing.heard import Heard
from gamemaster.rules.commands import ATTACKS, HARMLESS

# A miss costs saying it again. Wrong and false (talk taken for a command) would have changed the game.
Verdict = Literal["right", "missed", "wrong", "false"]


@dataclass(frozen=True)
class Result:
    clip: Clip
    heard: Heard
    levels: Levels

    @property
    def verdict(self) -> Verdict:
        clip = self.clip
        acted = [command for command in self.heard.commands if command.intent not in HARMLESS]
        if clip.intent is None:
            return "false" if acted else "right"
        commands = acted or self.heard.commands
        if len(commands) == 1 and _same_intent(clip.intent, commands[0].intent):
            parts = [(getattr(clip, part), getattr(commands[0], part)) for part in ("actor", "target", "value")]
            if all(said == heard for said, heard in parts):
                return "right"
            if all(heard in (said, None) for said, heard in parts):
                return "missed"
        return "wrong" if acted else "missed"


def _same_intent(said: str, heard: str) -> bool:
    """A plain "attack" becomes whichever attack the step allows."""
    return said == heard or (heard == "attack" and said in ATTACKS)


def count(results: Sequence[Result], *verdicts: Verdict) -> int:
    return sum(result.verdict in verdicts for result in results)


def good_enough(results: Sequence[Result], index: Index) -> bool:
    enough_right = 100 * count(results, "right") >= index.least_right_percent * len(results)
    return enough_right and 100 * count(results, "wrong", "false") <= index.most_wrong_percent * len(results)
