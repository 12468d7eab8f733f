"""Fits the keyword spotter for one language's dice: `python -m tools.fit_spotter LANG CACHE`.

It learns from the words in a cache of `tools.nbest_cache`, and from each die again in further rooms.
"""

import argparse
import pickle
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from gamemaster.audio.gain import levelled
from gamemaster.audio.samples import RATE
from gamemaster.hearing.whisper import spotter
from gamemaster.hearing.whisper.graph import Floats
from tools import nbest_cache
from tools.labelled_clips import FOLDS, Take
from tools.nbest_cache import Decoded

_FURTHER_ROOMS = range(2, 6)
_RIDGE, _STEPS, _RATE = 0.1, 300, 0.02


@dataclass(frozen=True)
class Word:
    fold: int
    face: int  # 0 for talk
    embedding: Floats


def _face(decoded: Decoded) -> int:
    return next((command.value or 0 for command in decoded.meaning), 0)


def _embedded(take: Take) -> Floats | None:
    samples = take.utterance()
    if samples is None or len(samples) > spotter.LONGEST_SECONDS * RATE:
        return None
    return spotter.embedding(samples, nbest_cache.searcher(take.lang).model.encode(levelled(samples)))


def words(lang: str, cache: Path) -> list[Word]:
    """Kept beside the cache."""
    path = cache.with_suffix(f".{lang}-words")
    if not path.exists():
        found = []
        for each in nbest_cache.read(cache):
            take = each.take.awaiting("die")
            is_word = each.passes and each.passes[0].seconds <= spotter.LONGEST_SECONDS
            if take.lang == lang and is_word and (take.is_talk or each.take == take):
                found.append((take.fold, _face(each), _embedded(take) if each.word is None else each.word))
                rooms = _FURTHER_ROOMS if _face(each) and not take.room else ()
                found += [(take.fold, _face(each), _embedded(replace(take, room=room))) for room in rooms]
        path.write_bytes(pickle.dumps([each for each in found if each[-1] is not None]))
    return [Word(*each) for each in pickle.loads(path.read_bytes())]


def fit(examples: list[Word]) -> Floats:
    """A softmax regression in which every class weighs the same, by gradient descent with momentum."""
    table = np.array([each.embedding[:-1] for each in examples])
    mean, spread = table.mean(axis=0), table.std(axis=0)
    table = np.column_stack([(table - mean) / spread, np.ones(len(table), np.float32)])
    wanted = np.eye(7, dtype=np.float32)[[each.face for each in examples]]
    shares = wanted @ (1 / 7 / wanted.sum(axis=0, keepdims=True)).T
    weights, speed = np.zeros((2, table.shape[1], 7), np.float32)
    for _ in range(_STEPS):
        merits = table @ weights
        chances = np.exp(merits - np.logaddexp.reduce(merits, axis=1, keepdims=True))
        speed = 0.9 * speed + table.T @ (shares * (wanted - chances)) - _RIDGE * weights
        weights += _RATE * speed
    scaled = weights[:-1] / spread[:, None]
    return np.vstack([scaled, weights[-1] - mean @ scaled])


def held_out_tables(examples: list[Word]) -> list[Floats]:
    """For each fold, a table that never heard its speakers."""
    return [fit([each for each in examples if each.fold != fold]) for fold in range(FOLDS)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lang")
    parser.add_argument("cache", type=Path)
    options = parser.parse_args()
    examples = words(options.lang, options.cache)
    tables = held_out_tables(examples)
    right = sum(np.argmax(each.embedding @ tables[each.fold]) == each.face for each in examples)
    print(f"{right}/{len(examples)} words of speakers held out are right")
    path = spotter.table_path(options.lang, nbest_cache.searcher(options.lang).model.fingerprint)
    np.save(path, fit(examples).astype(np.float16))


if __name__ == "__main__":
    main()
