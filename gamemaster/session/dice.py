"""The game master's own dice. Nothing else draws from their random source."""

import random
from collections import deque
from typing import Self

from gamemaster.messages import UserError
from gamemaster.rules.game import FACES


class Dice:
    def __init__(self, fixed: list[int] | None = None, seed: int | None = None) -> None:
        self._fixed = None if fixed is None else deque(fixed)
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    @classmethod
    def from_text(cls, fixed: str | None, seed: int | None) -> Self:
        if fixed is None:
            return cls(seed=seed)
        values = fixed.replace(",", " ").split()
        for value in values:
            if value not in map(str, FACES):
                raise UserError("play.bad_die", value=value[:20])
        return cls([int(value) for value in values])

    @property
    def left(self) -> int:
        """Of the fixed dice."""
        return len(self._fixed or ())

    def __call__(self) -> int:
        if self._fixed is None:
            return self._random.choice(FACES)
        if not self._fixed:
            raise UserError("play.out_of_dice")
        return self._fixed.popleft()
