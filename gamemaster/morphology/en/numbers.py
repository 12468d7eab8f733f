"""English number words. Outside 0 to 999, the digits are left to the voice."""

from num2words import num2words


def number(value: int) -> str:
    return num2words(value, lang="en") if 0 <= value <= 999 else str(value)


def ordinal(value: int) -> str:
    return num2words(value, lang="en", to="ordinal") if 0 <= value <= 999 else str(value)
