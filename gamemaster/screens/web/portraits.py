"""Chooses the drawing for a toy, and gathers all the drawings for the page."""

import re
from functools import cache, lru_cache
from pathlib import Path

from gamemaster.folders import LANGUAGES
from gamemaster.messages import area
from gamemaster.morphology.folding import caseless
from gamemaster.rules.definition import Roster
from gamemaster.rules.table import Figure


def sprites() -> str:
    return "".join(file.read_text("utf-8") for file in sorted((Path(__file__).parent / "pictures").glob("*.svg")))


def portrait(figure: Figure) -> str:
    return (figure.name and _picture_of(figure.name)) or figure.kind


def gear(roster: Roster, figure: Figure) -> str | None:
    """What a toy holds to show its kind: a dinosaur that plays the robot holds a small one."""
    if figure.kind == roster.plain:
        return None
    return roster.gear.get(figure.kind) or (figure.kind if portrait(figure) != figure.kind else None)


def weapon_picture(roster: Roster, weapon: str, is_gun: bool) -> str:
    if weapon in roster.numbers.weapons:
        return weapon
    return "rocket" if is_gun else "club"


@cache
def _pictures() -> dict[str, str]:
    """Word to picture, in all languages at once: a toy's name need not be in the language of the game."""
    return {
        caseless(word.strip()): picture
        for lang in LANGUAGES
        for picture, words in area(lang, "pictures").items()
        for word in words.split(",")
    }


@lru_cache(maxsize=256)
def _picture_of(name: str) -> str | None:
    pictures = _pictures()
    words = re.findall(r"[^\W\d_]+", caseless(name))
    # The last word usually says what the toy is ("tiger shark"); a plural or a hyphen should not hide it.
    for word in ("".join(words), *reversed(words)):
        # Korean joins words (아기호랑이, 토끼인형). One syllable inside a longer word is no evidence.
        inside = (known for known in pictures if len(known) > 1 and "가" <= known[0] <= "힣" and known in word)
        if found := pictures.get(word) or pictures.get(word.removesuffix("s")):
            return found
        if longest := max(inside, key=len, default=None):
            return pictures[longest]
    return None
