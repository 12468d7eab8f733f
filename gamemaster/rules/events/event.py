"""The family of events. A game may add kinds of its own."""

from typing import ClassVar, Self, TypedDict, Unpack, dataclass_transform

from gamemaster.rules.table import Side
from gamemaster.rules.variants import Variant


class Facts(TypedDict, total=False):
    side: Side | None
    actor: str | None
    target: str | None
    units: tuple[str, ...]
    detail: str | None
    name: str | None
    dice: tuple[int, ...]
    bonus: int
    value: int | None
    left: int | None
    about: tuple["Event", ...]


@dataclass_transform(frozen_default=True)
class Event(Variant):
    kind: ClassVar[str]
    side: Side | None = None
    actor: str | None = None
    target: str | None = None
    units: tuple[str, ...] = ()
    detail: str | None = None
    name: str | None = None
    dice: tuple[int, ...] = ()
    bonus: int = 0
    value: int | None = None
    left: int | None = None
    about: tuple["Event", ...] = ()

    def __init_subclass__(cls, kind: str | None = None) -> None:
        super().__init_subclass__()
        if kind:
            cls.kind = kind
            cls._register(kind)

    @staticmethod
    def of(kind: str, **facts: Unpack[Facts]) -> "Event":
        """Leaves out the facts that this kind does not have."""
        return Event._made(kind, facts)

    def but(self, **facts: Unpack[Facts]) -> Self:
        return self._changed(facts)


class OfSide(Event):
    side: Side


class OfActor(Event):
    actor: str


class OfTarget(Event):
    target: str


class Between(Event):
    """In an attack's events, `actor` is always the attacker and `target` the one attacked."""

    actor: str
    target: str
