"""Korean names in Cyrillic."""

from gamemaster.morphology.scripts import from_hangul

_JAMO = (
    "г к н д т р м б п с с - дж ч ч к т п х",
    "а э я е о э ё е о ва вэ вэ ё у во вэ ви ю ы и и",
    "- к к к н н н т ль к м ль ль ль п ль м п п т т н т т к т п т",
)


def respell(name: str) -> str:
    return from_hangul(name, _JAMO)
