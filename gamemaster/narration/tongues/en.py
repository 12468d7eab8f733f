"""English in a line. Figures are called as in a picture book: "Tiger shoots Red Sniper"."""

import re
from collections.abc import Sequence

from gamemaster.language.forms import en
from gamemaster.narration.tongues import Noun, listed


def label(noun: Noun, number: int | None, colour: str | None, spoken: bool) -> Noun:
    numeral = None if number is None else en.number(number) if spoken else str(number)
    words = " ".join(filter(None, (colour, noun.text, numeral))).split(" ")
    small = ("of", "the", "in", "and")
    return Noun(" ".join(w if at and w in small else w[:1].upper() + w[1:] for at, w in enumerate(words)))


def nouns(nouns: Sequence[Noun], either: bool, form: str | None) -> str:
    if form is None:
        return listed([noun.text for noun in nouns], "or" if either else "and")
    one, several = form.split("|")
    return several if len(nouns) > 1 and not either else one


def number(value: int, form: str | None) -> str:
    if form is None:
        return en.number(value)
    if form == "ordinal":
        return en.ordinal(value)
    if not re.fullmatch(r"[A-Za-z -]+(\|[A-Za-z -]+)?", form):
        raise ValueError(form)
    one, _, several = form.partition("|")
    return f"{en.number(value)} {one if value == 1 else several or one + 's'}"


def join(before: str, word: str, after: str) -> tuple[str, str]:
    article = en.with_article(word).split()[0]
    return re.sub(r"\b([Aa])n? $", rf"\1{article[1:]} ", before), after
