"""A folder of labelled recordings. docs/recordings.md describes the format."""

import json
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from gamemaster import limits
from gamemaster.folders import LANGUAGES
from gamemaster.house.armies import read_table, written
from gamemaster.messages import UserError
from gamemaster.rules.catalogue import GAMES
from gamemaster.rules.commands import Command
from gamemaster.rules.table import Side, Table
from gamemaster.textfiles import read_text

VERSION = 1
INDEX = "recordings.json"
HOUSE = "house.toml"

Percent = Annotated[float, Field(ge=0, le=100)]


def _one_of(choices: Collection[str]) -> Callable[[str], str]:
    def checked(word: str) -> str:
        if word not in choices:
            raise ValueError(", ".join(choices))
        return word

    return checked


class Clip(BaseModel):
    """A sentence and what it means. With no intent it is table talk."""

    model_config = ConfigDict(extra="forbid")

    # A plain name, so that a folder from somebody else cannot point outside itself.
    file: Annotated[str, Field(pattern=r"^[^/\\:.\x00][^/\\:\x00]*$")]
    text: Annotated[str, Field(max_length=limits.SENTENCE_CHARACTERS)]
    turn: Side = "red"
    awaiting: Literal["die"] | None = None
    intent: Annotated[str, AfterValidator(_one_of(Command.by_tag))] | None = None
    actor: str | None = None
    target: str | None = None
    value: int | None = None


class Index(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: int = VERSION
    lang: str
    game: Annotated[str, AfterValidator(_one_of(GAMES))]
    red: str
    blue: str
    synthetic: bool = False
    least_right_percent: Percent = 80
    most_wrong_percent: Percent = 0
    clips: list[Clip] = []


def army_text(table: Table, side: Side) -> str:
    """The army as `--red` and `--blue` take it."""
    return ",".join(map(written, table.army(side)))


def write_index(folder: Path, index: Index) -> None:
    draft = folder / f"{INDEX}.tmp"
    draft.write_text(index.model_dump_json(indent=1, exclude_none=True) + "\n", "utf-8")
    draft.replace(folder / INDEX)


def _read_index(path: Path, lang: str) -> Index:
    try:
        stored = json.loads(read_text(path, lang))
    except (ValueError, RecursionError) as error:
        raise UserError("recordings.bad_line", path=path, line=getattr(error, "lineno", 1)) from None
    version = stored.get("version") if isinstance(stored, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise UserError("recordings.newer", path=path)
    if version != VERSION:
        raise UserError("recordings.bad_key", path=path, key="version")
    try:
        return Index.model_validate(stored)
    except ValidationError as error:
        steps = (step + 1 if isinstance(step, int) else step for step in error.errors()[0]["loc"])
        raise UserError("recordings.bad_key", path=path, key=".".join(map(str, steps))[:80]) from None


def read_folder(folder: Path, lang: str) -> tuple[Index, Table]:
    """`lang` only helps to guess the encoding of an index that was edited by hand."""
    path = folder / INDEX
    if not path.is_file():
        raise UserError("recordings.no_index", path=folder, index=INDEX)
    index = _read_index(path, lang)
    if index.lang not in LANGUAGES:
        raise UserError("recordings.bad_key", path=path, key="lang")
    if not index.clips:
        raise UserError("recordings.no_clips", path=folder)
    numbers = None
    if (folder / HOUSE).exists():
        from gamemaster.house.reader import read_house

        numbers = read_house(folder / HOUSE, index.lang).numbers[index.game]
    table = read_table(index.game, index.red, index.blue, index.lang, numbers=numbers)
    units = [figure.id for figure in table.figures]
    for number, clip in enumerate(index.clips, 1):
        for unit in (clip.actor, clip.target):
            if unit is not None and unit not in units:
                raise UserError("recordings.unknown_unit", path=path, number=number, choices=", ".join(units))
    return index, table
