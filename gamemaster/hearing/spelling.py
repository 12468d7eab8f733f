"""What the recognisers must know of a language's writing, from `languages/LANG.toml`."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Spelling:
    script: str
    agglutinative: bool
    filler: list[str]
    digits: dict[str, str]

    def sounds(self, text: str) -> str:
        """Roughly one letter a sound: Hangul falls into its jamo, and digits are spelt out."""
        words = {digit: word for word, digit in self.digits.items()}
        spelt = re.sub(r"\d+", lambda number: words.get(number[0], number[0]), folded(text))
        return unicodedata.normalize("NFD", spelt)


@cache
def spelling_of(lang: str) -> Spelling:
    data = tomllib.loads((Path(__file__).parent / "languages" / f"{lang}.toml").read_text("utf-8"))
    return Spelling(data["script"], data["agglutinative"], data["filler"].split(), data["digits"])


def folded(text: str) -> str:
    """Without what cannot be heard: case, spaces, punctuation, and the dots that writers leave off ё."""
    return re.sub(r"[\W_]", "", text.lower().replace("ё", "е"))


def plain(text: str) -> str:
    """Without a recogniser's capitals and punctuation, which are guesses."""
    return " ".join(re.sub(r"[.,!?]|(?<!\w)-|-(?!\w)", " ", text.lower()).split())
