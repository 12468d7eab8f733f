"""The base of commands, events and questions: each is a family of frozen dataclasses, one a kind."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self


class Variant:
    """A kind declares the parts that it has. Any other part of its family reads as empty.

    Only what comes from outside the code, such as a grammar's rule or a save, is made by its tag.
    """

    by_tag: ClassVar[dict[str, type[Any]]]
    parts: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        if Variant in cls.__bases__:
            cls.by_tag = {}
        elif cls.__annotations__ or not hasattr(cls, "__match_args__"):
            # There are hundreds of kinds, and writing each its own methods and docstring would slow every start.
            cls.__doc__ = cls.__doc__ or cls.__name__
            dataclass(frozen=True, eq=False, repr=False)(cls)
            cls.parts = vars(cls)["__match_args__"]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={part!r}' for name, part in vars(self).items())})"

    @classmethod
    def _register(cls, tag: str) -> None:
        if cls.by_tag.setdefault(tag, cls) is not cls:
            raise TypeError(f"two kinds are called {tag}")

    @classmethod
    def _made(cls, tag: str, parts: Any) -> Self:
        return cls._made_as(cls.by_tag[tag], parts)

    @classmethod
    def _made_as(cls, kind: type[Self], parts: Any) -> Self:
        return kind(**{name: part for name, part in parts.items() if name in kind.parts})

    def _changed(self, parts: Any) -> Self:
        return self._made_as(type(self), vars(self) | parts)
