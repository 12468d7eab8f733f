"""One entry of an n-best list."""

from dataclasses import dataclass

# Above this log-probability, Whisper had no trouble with a text.
CLEAR_SCORE = -4.0


@dataclass(frozen=True)
class Hypothesis:
    text: str
    score: float  # Whisper's log-probability of the text
    unheard: float  # the same after a hiss
    odds: float = 0.0  # the game's log-probability of it
    distance: int = 0  # how many of its sounds differ from the free text's
    least_gain: float = 0.0  # of its words, by how much more the speech suggests each than a hiss
    is_spliced: bool = False  # the free text with the names of the best command put in, to measure its other words by
