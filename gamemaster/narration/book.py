"""All the wordings of one language and tone, and the choice among them."""

import random
import tomllib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from gamemaster.folders import VOICES
from gamemaster.narration.wording import Wording, parse

TONES = ("gentle", "heroic")
Pages = Mapping[str, tuple[Wording, ...]]

_REMEMBERED = 3


@cache
def shipped(lang: str, tone: str = "gentle") -> Pages:
    """Every topic's file holds gentle lines. Another tone's file replaces those that it words differently."""
    folder = VOICES / lang / "lines"
    if tone == "gentle":
        pages, files = {}, sorted(file for file in folder.glob("*.toml") if file.stem not in TONES)
    else:
        pages, files = dict(shipped(lang)), [folder / f"{tone}.toml"]
    for file in files:
        for key, texts in tomllib.loads(file.read_text("utf-8")).items():
            pages[key] = tuple(parse(text, lang) for text in texts)
    return pages


class Book:
    """The next wording depends only on the seed and on what was said so far, so it can be known ahead."""

    def __init__(self, lang: str, tone: str, own: Pages, seed: int | None) -> None:
        self.lang = lang
        self._pages = {key: wordings + own.get(key, ()) for key, wordings in shipped(lang, tone).items()}
        self._seed = random.SystemRandom().getrandbits(64) if seed is None else seed
        self._recent: dict[str, tuple[Wording, ...]] = {}
        self._uses: Counter[tuple[str, str]] = Counter()

    def __contains__(self, key: str) -> bool:
        return key in self._pages

    def choose(self, keys: Sequence[str], about: str, known: Collection[str], terse: bool) -> Wording:
        """A wording of the first key, or of the further ones that colour it, whose placeholders are known.

        Each subject (`about`) has its own order, so a line prepared for one pair of toys mostly stays the
        right one while others shoot.
        """
        pool = [wording for key in (keys[:1] if terse else keys) for wording in self._pages.get(key, ())]
        pool = [wording for wording in pool if all(slot.name in known for slot in wording.slots)] or pool
        if terse:
            pool = sorted(pool, key=lambda wording: wording.length)[:2]
        recent = self._recent.get(keys[0], ())[-max(1, min(_REMEMBERED, len(pool) - 2)) :]
        random.Random(f"{self._seed} {keys[0]} {about} {self._uses[keys[0], about]}").shuffle(pool)
        return next((wording for wording in pool if wording not in recent), pool[0])

    def mark_said(self, key: str, about: str, wording: Wording) -> None:
        self._recent[key] = (*self._recent.get(key, ()), wording)[-_REMEMBERED:]
        self._uses[key, about] += 1
