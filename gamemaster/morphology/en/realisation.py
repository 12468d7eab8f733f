"""English in a line. A name in small letters is a common noun: "Rex shoots the tiger"."""

import re
from collections.abc import Sequence

from gamemaster.morphology import Noun
from gamemaster.morphology.en import numbers
from gamemaster.morphology.en.agreement import after_plural, is_plural
from gamemaster.morphology.en.articles import with_article
from gamemaster.morphology.lists import listed


def label(noun: Noun, number: int | None, colour: str | None, spoken: bool) -> Noun:
    numeral = None if number is None else numbers.number(number) if spoken else str(number)
    words = " ".join(filter(None, (colour, noun.text, numeral)))
    if not spoken:
        return Noun(_titled(words))
    is_common_noun = noun.text.islower() and not re.match(r"(the|mr|mrs|miss|sir|captain)\b", noun.text)
    return Noun(f"the {words}" if is_common_noun and number is None else words)


def _titled(text: str) -> str:
    small = ("of", "the", "in", "and", "or")
    return " ".join(w if at and w in small else w[:1].upper() + w[1:] for at, w in enumerate(text.split(" ")))


def _bare(text: str) -> str:
    """As a toy is called to its face, or after an adjective: "Well done, Tiger"."""
    return _titled(re.sub(r"(^|, | and | or )the ", r"\1", text))


def nouns(nouns: Sequence[Noun], either: bool, form: str | None) -> str:
    if form in (None, "bare"):
        text = listed([noun.text for noun in nouns], "or" if either else "and")
        return _bare(text) if form else text
    one, several = str(form).split("|")
    return several if _plural(nouns, either) else one


def _plural(nouns: Sequence[Noun], either: bool) -> bool:
    """By the name alone: a side's colour takes "Red wins"."""
    return (len(nouns) > 1 and not either) or is_plural(nouns[-1].text)


def predicate(nouns: Sequence[Noun], either: bool, form: str | None, after: str) -> str:
    return after_plural(nouns[-1].text, after) if form in (None, "bare") and _plural(nouns, either) else after


def number(value: int, form: str | None) -> str:
    if form is None:
        return numbers.number(value)
    if form == "ordinal":
        return numbers.ordinal(value)
    if not re.fullmatch(r"[A-Za-z -]+(\|[A-Za-z -]+)?", form):
        raise ValueError(form)
    one, _, several = form.partition("|")
    return f"{numbers.number(value)} {one if value == 1 else several or one + 's'}"


def join(before: str, word: str, after: str) -> tuple[str, str, str]:
    if before.endswith(", ") and after.startswith((".", "!", "?")) and word.startswith("the "):
        word = _bare(word)
    article = with_article(word).split()[0]
    return re.sub(r"\b([Aa])n? $", rf"\1{article[1:]} ", before), word, after
