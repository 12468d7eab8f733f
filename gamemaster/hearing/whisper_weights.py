"""Reads the matrices of a CTranslate2 `model.bin`, one at a time."""

import io
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from gamemaster.hearing.whisper_convert import quantised

_TYPES = (np.float32, np.int8, np.int16, np.int32, np.float16)
_TOKENS_KEPT = 16


@dataclass(frozen=True)
class _Variable:
    data: int  # where it starts in the file
    end: int
    shape: tuple[int, ...]
    kind: int


def _number(file: BinaryIO, layout: str) -> int:
    return struct.unpack(layout, file.read(struct.calcsize(layout)))[0]


def _name(file: BinaryIO) -> str:
    return file.read(_number(file, "<H"))[:-1].decode()


def _packed(name: str) -> bytes:
    return struct.pack("<H", len(name) + 1) + name.encode() + b"\0"


class Weights:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._variables: dict[str, _Variable] = {}
        with path.open("rb") as file:
            _number(file, "<I"), _name(file), _number(file, "<I")
            self._header_size = file.tell()
            for _ in range(_number(file, "<I")):
                name = _name(file)
                shape = tuple(_number(file, "<I") for _ in range(_number(file, "<B")))
                kind, size = _number(file, "<B"), _number(file, "<I")
                self._variables[name] = _Variable(file.tell(), file.seek(size, io.SEEK_CUR), shape, kind)
            self._aliases = {_name(file): _name(file) for _ in range(_number(file, "<I"))}

    def __contains__(self, name: str) -> bool:
        return name in self._variables or name in self._aliases

    def _raw(self, name: str) -> NDArray[Any]:
        variable = self._variables[self._aliases.get(name, name)]
        count = int(np.prod(variable.shape))
        return np.fromfile(self._path, _TYPES[variable.kind], count, offset=variable.data).reshape(variable.shape)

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

    def encoder_only(self) -> io.BytesIO:
        """The same model with the least decoder that CTranslate2 will load, for when only its encoder runs."""

        def kept(name: str) -> bool:
            return not name.startswith("decoder/layer_") or name.startswith(("decoder/layer_0/", "decoder/layer_norm"))

        variables = {name: variable for name, variable in self._variables.items() if kept(name)}
        aliases = {alias: name for alias, name in self._aliases.items() if kept(alias)}
        copy = io.BytesIO()
        with self._path.open("rb") as file:
            copy.write(file.read(self._header_size) + struct.pack("<I", len(variables)))
            for name, variable in variables.items():
                shape, size = variable.shape, variable.end - variable.data
                if shape and name.startswith(("decoder/embeddings/", "decoder/projection/")):
                    shape, size = (_TOKENS_KEPT, *shape[1:]), size // shape[0] * _TOKENS_KEPT
                file.seek(variable.data)
                copy.write(_packed(name) + struct.pack(f"<B{len(shape)}IBI", len(shape), *shape, variable.kind, size))
                copy.write(file.read(size))
        copy.write(struct.pack("<I", len(aliases)))
        copy.write(b"".join(_packed(alias) + _packed(name) for alias, name in aliases.items()))
        copy.seek(0)
        return copy
