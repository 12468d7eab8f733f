"""Has Whisper base decode labelled clips, and keeps the n-best lists: `python -m tools.nbest_cache CACHE FOLDER...`.

Decoding takes half a second a clip, and is needed again only when the search changes. A fit then takes seconds.
"""

import argparse
import pickle
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.hypothesis import NBest
from gamemaster.hearing.spelling import spelling_of
from gamemaster.hearing.whisper.graph import Floats
from gamemaster.hearing.whisper.model import Whisper
from gamemaster.hearing.whisper.nbest import Decoding
from gamemaster.hearing.whisper.searcher import Searcher
from gamemaster.models import store
from gamemaster.rules.commands import Command
from tools.labelled_clips import Take, takes

# Long talk is never in doubt, and is the slowest to decode.
_LONGEST_TALK_LETTERS = {"ko": 16, "ru": 36, "en": 30}


@dataclass(frozen=True)
class Decoded:
    take: Take
    meaning: tuple[Command, ...]
    passes: tuple[NBest, ...] = ()  # none, if no voice was found
    word: Floats | None = None  # for the keyword spotter


@cache
def searcher(lang: str) -> Searcher:
    folder = store.fetch("whisper-base", lambda message: print(message.text("en")))
    return Searcher(Whisper(folder, lang, spelling_of(lang).script), spelling_of(lang))


def _variants(take: Take) -> Iterator[Take]:
    """As recorded and across a room. Talk is also heard while a die or a target is awaited."""
    pair = (take, replace(take, room=1))
    if not take.is_talk:
        # Plain sentences in a quiet room are all alike, but for Korean numbers.
        is_plain = take.group == "named" or (take.group == "numbered" and take.lang != "ko")
        # Other sentences across a room are slow to decode, and weigh little in the fit.
        is_lost = take.group in ("natural", "numbered")
        yield from [take] * (not is_plain or take.number() % 3 == 0)
        yield from pair[1:] * (not is_lost or take.number() % 3 == 1)
    elif take.group == "noise":
        yield from (take.awaiting("die"), pair[1].awaiting("die"), pair[1].awaiting("target"))
    elif take.group == "near":
        yield take
        yield pair[1].awaiting([None, None, "die", "target"][take.number() % 4])
    elif len(take.text) <= _LONGEST_TALK_LETTERS.get(take.lang, 30) or take.number() % 4 == 0:
        for turn, each in enumerate(pair, take.number()):
            yield each.awaiting([None, "die", "target"][turn % 3])


def decode(take: Take) -> Decoded:
    if (samples := take.utterance()) is None:
        return Decoded(take, take.meaning)
    decoding = Decoding(
        searcher(take.lang), samples, Expectation(take.interpreter, take.context, spelling_of(take.lang))
    )
    first = replace(decoding.nbest, hypotheses=list(decoding.nbest.hypotheses))
    decoding.search_openly()
    return Decoded(take, take.meaning, (first, decoding.nbest), decoding.word)


def read(path: Path) -> Iterator[Decoded]:
    with path.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)


def extend(path: Path, wanted: Iterable[Take]) -> None:
    with path.open("ab", buffering=0) as file:
        done = {each.take for each in read(path)}
        # What shares a table and a moment shares a language model.
        for take in sorted(set(wanted) - done, key=lambda take: repr((take.armies, take.context.awaiting, take))):
            file.write(pickle.dumps(decode(take)))


def variants(folders: Iterable[Path]) -> Iterator[Take]:
    return (each for folder in folders for take in takes(folder) for each in _variants(take))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="a file, which is added to")
    parser.add_argument("folders", type=Path, nargs="+")
    options = parser.parse_args()
    extend(options.cache, variants(options.folders))


if __name__ == "__main__":
    from tools import nbest_cache  # so that what is kept names this module, and not __main__

    nbest_cache.main()
