"""Names the intent of a sentence that the grammar cannot read: logistic regression, fitted by tools/fit_intents.py."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from gamemaster.folders import GRAMMARS
from gamemaster.language.fallback.features import Features


class Classifier:
    """The weights are a sparse table of bytes, with a row for each feature and a column for each label."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self._labels: list[str] = table["labels"].tolist()
        self._features = table["features"]
        self._starts = np.concatenate([[0], np.cumsum(table["row_sizes"], dtype=np.int64)])
        self._columns = table["columns"]
        self._weights = table["weights"] * table["scale"]
        self._bias = table["bias"]

    def probabilities(self, features: Features) -> dict[str, float]:
        scores = self._bias.copy()
        rows = np.searchsorted(self._features, np.fromiter(features, np.uint32)).clip(max=len(self._features) - 1)
        for row, (feature, value) in zip(rows, features.items(), strict=True):
            if self._features[row] == feature:
                cells = slice(self._starts[row], self._starts[row + 1])
                scores[self._columns[cells]] += value * self._weights[cells]
        odds = np.exp(scores - scores.max())
        return dict(zip(self._labels, (odds / odds.sum()).tolist(), strict=True))


def table_path(lang: str) -> Path:
    return GRAMMARS / lang / "intents.npz"


@cache
def classifier_of(lang: str) -> Classifier:
    with np.load(table_path(lang)) as table:
        return Classifier(table)
