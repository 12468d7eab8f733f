"""Reads the matrices of a CTranslate2 `model.bin`, one at a time."""

import hashlib
import io
import struct
from dataclasses import dataclass
from itertools import count, takewhile
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from gamemaster.models.whisper_convert import quantised

_TYPES = (np.float32, np.int8, np.int16, np.int32, np.float16)


@dataclass(frozen=True)
class _Variable:
    data: int  # where it starts in the file
    shape: tuple[int, ...]
    kind: int


def _number(file: BinaryIO, layout: str) -> int:
    return struct.unpack(layout, file.read(struct.calcsize(layout)))[0]


def _name(file: BinaryIO) -> str:
    return file.read(_number(file, "<H"))[:-1].decode()


class Weights:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._variables: dict[str, _Variable] = {}
        with path.open("rb") as file:
            _number(file, "<I"), _name(file), _number(file, "<I")
            for _ in range(_number(file, "<I")):
                name = _name(file)
                shape = tuple(_number(file, "<I") for _ in range(_number(file, "<B")))
                kind, size = _number(file, "<B"), _number(file, "<I")
                self._variables[name] = _Variable(file.tell(), shape, kind)
                file.seek(size, io.SEEK_CUR)
            self._aliases = {_name(file): _name(file) for _ in range(_number(file, "<I"))}

    @property
    def fingerprint(self) -> str:
        """Tells one model from another, wherever it lies."""
        return hashlib.sha256(self.floats("encoder/conv1/weight").tobytes()).hexdigest()[:16]

    def __contains__(self, name: str) -> bool:
        return name in self._variables or name in self._aliases

    def _raw(self, name: str) -> NDArray[Any]:
        variable = self._variables[self._aliases.get(name, name)]
        size = int(np.prod(variable.shape))
        return np.fromfile(self._path, _TYPES[variable.kind], size, offset=variable.data).reshape(variable.shape)

    def floats(self, name: str) -> NDArray[np.float32]:
        return self._raw(name).astype(np.float32, copy=False)

    def matrix(self, name: str) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
        """Whole numbers, and what each row must be multiplied by."""
        weight = self._raw(name)
        if weight.dtype == np.int8:
            return weight, np.reciprocal(self.floats(f"{name}_scale"))
        whole, scale = quantised(weight)
        if f"{name}_scale" in self:
            scale *= self.floats(f"{name}_scale")
        return whole, np.reciprocal(scale)

    def layers(self, stack: str) -> list[str]:
        names = (f"{stack}/layer_{index}" for index in count())
        return list(takewhile(lambda name: f"{name}/ffn/linear_0/weight" in self, names))
