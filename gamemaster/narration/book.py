"""All the wordings of one language and tone, and the choice among them."""

import random
import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from gamemaster.folders import VOICES
from gamemaster.narration.themes import GUNLESS, is_peaceful, layer_file, theme_of
from gamemaster.narration.wording import Wording, parse
from gamemaster.rules.table import USUAL_THEME

TONES = ("gentle", "heroic")
Pages = Mapping[str, tuple[Wording, ...]]

_REMEMBERED = 3
# A family's wordings of these fit any way of attacking. Those of "shot" tell of a gun.
_RESULTS = frozenset({"miss", "hit", "blocked", "dodged", "out"})


@cache
def _topics(lang: str) -> dict[str, dict[str, Any]]:
    files = sorted((VOICES / lang / "lines").glob("*.toml"))
    return {file.stem: tomllib.loads(file.read_text("utf-8")) for file in files}


def _parsed(tables: Iterable[Mapping[str, Any]], lang: str, theme: str) -> Pages:
    found = {key: texts for table in tables for key, texts in table.items() if isinstance(texts, list)}
    return {key: tuple(parse(text, lang, theme) for text in texts) for key, texts in found.items()}


def _layer(lang: str, layer: str) -> list[Mapping[str, Any]]:
    """Its own file, and the table of its name in any topic's file."""
    return [layer_file(lang, layer).get("lines", {}), *(topic.get(layer, {}) for topic in _topics(lang).values())]


def _fitting(pages: Pages, lang: str, layers: Iterable[str]) -> Pages:
    """Without the wordings that have a word which one of the layers avoids."""
    avoided = [word for layer in layers for word in layer_file(lang, layer).get("avoid", "").split()]
    if not avoided:
        return pages
    unfit = re.compile("|".join(avoided), re.IGNORECASE).search
    return {key: kept for key, page in pages.items() if (kept := tuple(w for w in page if not unfit(w.fixed_words)))}


def shipped(lang: str, tone: str = "gentle", theme: str = USUAL_THEME) -> Pages:
    """Every topic's file holds gentle lines. Another tone, or a theme, replaces those that it words differently."""
    return _shipped(lang, tone, theme)


@cache
def _shipped(lang: str, tone: str, theme: str) -> Pages:
    topics, layers = _topics(lang), theme_of(theme).layers
    tables: list[Mapping[str, Any]] = [topic for name, topic in topics.items() if name not in TONES]
    if tone in topics and not is_peaceful(theme):
        tables.append(topics[tone])
    tables += (table for layer in layers for table in _layer(lang, layer))
    return _fitting(_parsed(tables, lang, theme), lang, layers)


@cache
def gunless(lang: str) -> Pages:
    return _parsed(_layer(lang, GUNLESS), lang, USUAL_THEME)


class Book:
    """The next wording depends only on the seed and on what was said so far, so it can be known ahead."""

    def __init__(self, lang: str, tone: str, own: Pages, seed: int | None) -> None:
        self.lang = lang
        self._tone = tone
        self._own = own
        self._editions: dict[tuple[str, bool], Pages] = {}
        self._seed = random.SystemRandom().getrandbits(64) if seed is None else seed
        self._recent: dict[str, tuple[Wording, ...]] = {}
        self._uses: Counter[tuple[str, str]] = Counter()

    def pages(self, theme: str, styled: bool = False) -> Pages:
        """`styled` is for lines about a toy that attacks in its own way."""
        styled = styled and GUNLESS not in theme_of(theme).layers
        if (theme, styled) not in self._editions:
            self._editions[theme, styled] = self._edition(theme, styled)
        return self._editions[theme, styled]

    def _edition(self, theme: str, styled: bool) -> Pages:
        lang, reworded = self.lang, gunless(self.lang) if styled else {}
        own: Pages = {key: tuple(parse(w.source, lang, theme) for w in page) for key, page in self._own.items()}
        own = _fitting(own, lang, theme_of(theme).layers)
        without_guns = _fitting(own, lang, [GUNLESS]) if own else {}
        pages = {}
        # A line that a theme has no wording for is said in the usual words, rather than not at all.
        usual, themed = (shipped(lang, self._tone, each) for each in (USUAL_THEME, theme))
        for key, page in {**usual, **themed, **reworded}.items():
            result, has_style, _ = key.partition("-by-")
            shared = without_guns.get(result, ()) if has_style and result in _RESULTS else ()
            pages[key] = page + (without_guns if key in reworded else own).get(key, ()) + shared
        return pages

    def choose(self, pages: Pages, keys: Sequence[str], about: str, known: Collection[str], terse: bool) -> Wording:
        """A wording of the first key, or of the further ones that colour it, whose placeholders are known.

        Each subject (`about`) has its own order, so a line prepared for one pair of toys mostly stays the
        right one while others shoot.
        """
        pool = [wording for key in (keys[:1] if terse else keys) for wording in pages.get(key, ())]
        pool = [wording for wording in pool if all(slot.name in known for slot in wording.slots)] or pool
        if terse:
            pool = sorted(pool, key=lambda wording: wording.length)[:2]
        recent = self._recent.get(keys[0], ())[-max(1, min(_REMEMBERED, len(pool) - 2)) :]
        random.Random(f"{self._seed} {keys[0]} {about} {self._uses[keys[0], about]}").shuffle(pool)
        return next((wording for wording in pool if wording not in recent), pool[0])

    def mark_said(self, key: str, about: str, wording: Wording) -> None:
        self._recent[key] = (*self._recent.get(key, ()), wording)[-_REMEMBERED:]
        self._uses[key, about] += 1
