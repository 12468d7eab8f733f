"""Reads a family's own wordings, which are said in turn with the shipped ones."""

import re
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz, process

from gamemaster import limits, textfiles
from gamemaster.folders import LANGUAGES
from gamemaster.messages import UserError
from gamemaster.morphology import Noun
from gamemaster.narration.book import TONES, Pages, shipped
from gamemaster.narration.wording import NUMBERS, Wording, parse

VERSION = 1
# Lines about an attack may always name both toys, though the shipped wordings may not.
_ABOUT_AN_ATTACK = frozenset(
    {"shot", "miss", "hit", "struck", "headshot", "reroll"}
    | {"out", "blocked", "dodged", "parried", "chain", "fell_short"}
)
_USUAL_KEYS = ("shot", "miss", "hit", "out", "headshot", "blocked", "dodged", "turn")


def read_own_lines(path: Path, lang: str) -> Pages:
    """Lines under [ko], [ru] or [en] are for that language, and lines above them for whichever is spoken."""
    document = {key.strip().lower(): value for key, value in textfiles.read_toml(path, lang).items()}
    reader = _Reader(path, textfiles.read_text(path, lang).split("\n"))
    version = document.pop("version", VERSION)
    if str(version).strip() not in (str(VERSION), f"{VERSION}.0"):
        raise reader.error("version", reader.line_of("version"), version=version, known=VERSION)
    sections = {code: document.pop(code) for code in LANGUAGES if isinstance(document.get(code), dict)}
    pages: dict[str, tuple[Wording, ...]] = {}
    for code, entries, start in [(lang, document, 0), *((c, s, reader.line_of(c)) for c, s in sections.items())]:
        for key, texts in entries.items():
            name, wordings = reader.entry(code, key, texts, start)
            if code == lang:
                pages[name] = pages.get(name, ()) + wordings
    if not document and not any(sections.values()):
        raise UserError("narration.empty", path=path)
    return pages


def placeholders(lang: str, key: str) -> tuple[frozenset[str], frozenset[str]]:
    """Those that a key's wordings must have, and those that they may have."""
    used = [wording.names for tone in TONES for wording in shipped(lang, tone)[key]]
    pair = {"actor", "target"} if key.partition("-")[0] in _ABOUT_AN_ATTACK else set()
    return frozenset.intersection(*used), frozenset.union(*used) | pair


def _braced(names: frozenset[str]) -> str:
    return ", ".join(f"{{{name}}}" for name in sorted(names)) or "—"


class _Reader:
    def __init__(self, path: Path, rows: list[str]) -> None:
        self._path = path
        self._rows = rows

    def error(self, problem: str, line: int, **facts: object) -> UserError:
        return UserError(f"narration.{problem}", path=self._path, line=line, **facts)

    def line_of(self, key: str, after: int = 0) -> int:
        """tomllib keeps no places, so they are looked up in the text."""
        return self._find(rf"""^[\s\["'“]*{re.escape(key)}[\s"'”]*[=＝\].]""", after + 1)

    def _find(self, pattern: str, first: int) -> int:
        rows = enumerate(self._rows[first - 1 :], first)
        found = (at for at, row in rows if not row.lstrip().startswith("#") and re.search(pattern, row, re.IGNORECASE))
        return next(found, first)

    def entry(self, lang: str, key: str, texts: Any, after: int) -> tuple[str, tuple[Wording, ...]]:
        line, name = self.line_of(key, after), key.strip().lower()
        if isinstance(texts, dict):
            raise self.error("section", line, name=key, choices=", ".join(f"[{code}]" for code in LANGUAGES))
        if name not in shipped(lang):
            nearest = process.extract(name, list(shipped(lang)), scorer=fuzz.ratio, limit=3, score_cutoff=60)
            choices = dict.fromkeys([*(match[0] for match in nearest), *_USUAL_KEYS])
            raise self.error("key", line, name=key[: limits.NAME_CHARACTERS], choices=", ".join(choices))
        texts = [texts] if isinstance(texts, str) else texts
        if not isinstance(texts, list) or not all(isinstance(text, str) and text.strip() for text in texts):
            raise self.error("not_text", line, name=name)
        wordings = []
        for text in texts:
            try:
                wordings.append(_checked(" ".join(text.split()), lang, name))
            except UserError as fault:
                place = self._find(re.escape(text.strip().split("\n")[0]), line)
                raise self.error(fault.key, place, name=name, **fault.facts) from None
        return name, tuple(wordings)


def _checked(text: str, lang: str, key: str) -> Wording:
    if len(text) > limits.SENTENCE_CHARACTERS:
        raise UserError("too_long", limit=limits.SENTENCE_CHARACTERS)
    try:
        wording = parse(text, lang)
    except ValueError:
        raise UserError("braces") from None
    required, allowed = placeholders(lang, key)
    if unknown := wording.names - allowed:
        raise UserError("placeholder", wrong=_braced(unknown), choices=_braced(allowed))
    if missing := required - wording.names:
        raise UserError("missing", missing=_braced(missing))
    for slot in wording.slots:
        try:
            Wording(lang, ("", ""), (slot,), False).render({slot.name: 2 if slot.name in NUMBERS else Noun("R2")})
        except ValueError:
            raise UserError(f"form_{lang}", wrong=f"{{{slot.name}:{slot.form}}}") from None
    return wording
