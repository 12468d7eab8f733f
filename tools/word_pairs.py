"""Counts the word pairs of the sample sentences into grammars/LANG/bigrams.tsv: `python -m tools.word_pairs`.

They are the hearing's sample of how families talk. A unit is counted as {ROLE}, so that any table's can stand there.
"""

from collections import Counter
from itertools import pairwise

from gamemaster.folders import GRAMMARS
from gamemaster.hearing.lm.counts import EDGE
from gamemaster.hearing.spelling import folded, spelling_of
from tools import sentences as cases


def _words(case: cases.Case, lang: str) -> list[str]:
    text = spelling_of(lang).spelt_out(case.text)
    for mention in reversed(cases.interpreter(lang, case.game).mentions(text)):
        text = f"{text[: mention.start]} {{{mention.role or 'unit'}}} {text[mention.end :]}"
    return [word if word.startswith("{") else folded(word) for word in text.split() if folded(word)]


def _pairs(lang: str, folder: str) -> Counter[tuple[str, str]]:
    found = (case for path in sorted((GRAMMARS / lang / folder).iterdir()) for case in cases.cases(path))
    in_play = (case for case in found if case.context.stage == "play" and case.context.awaiting is None)
    return Counter(pair for case in in_play for pair in pairwise([EDGE, *_words(case, lang), EDGE]))


def table(lang: str) -> str:
    """A line for each word, with the words that followed it and how often. A full stop is the edge of a sentence."""
    # The classifier's examples are many and far-fetched, so only what recurs in them counts, at half the weight.
    examples = Counter({pair: count // 2 for pair, count in _pairs(lang, "examples").items()})
    pairs = _pairs(lang, "sentences") + examples
    followers: dict[str, list[str]] = {}
    for (before, word), count in sorted(pairs.items()):
        followers.setdefault(before, []).append(f"{word or '.'}:{count}")
    return "".join(f"{before or '.'}\t{' '.join(words)}\n" for before, words in followers.items())


if __name__ == "__main__":
    for each in cases.TOYS:
        (GRAMMARS / each / "bigrams.tsv").write_text(table(each), "utf-8", newline="\n")
