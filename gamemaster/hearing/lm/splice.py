"""Talk that names the same toys as a command."""

from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from gamemaster.hearing.expectation import Expectation


def spliced(command: str, heard: str, expectation: Expectation) -> str:
    """What was heard, with the command's names for units in the place of whatever was heard for them."""
    spelling = expectation.spelling
    command, words = spelling.spelt_out(command), spelling.spelt_out(heard).split()
    names: dict[range, str] = {}
    for mention in expectation.interpreter.mentions(command):
        end = f"{command} ".index(" ", mention.end)
        sounds = range(len(spelling.sounds(command[: mention.start])), len(spelling.sounds(command[:end])))
        names[sounds] = command[mention.start : end]
    parts = [spelling.sounds(word) for word in words]
    # Where each heard sound falls among the command's. One that the command lacks falls between two.
    places = [
        step.dest_start - 0.5 if step.tag == "delete" else step.dest_start + offset
        for step in Levenshtein.opcodes("".join(parts), spelling.sounds(command))
        for offset in range(step.src_end - step.src_start)
    ]
    kept: list[tuple[float, str]] = [(sounds.start, name) for sounds, name in names.items()]
    for word, (start, end) in zip(words, pairwise(accumulate(map(len, parts), initial=0)), strict=True):
        in_names = sum(any(sounds.start <= place <= sounds.stop - 1 for sounds in names) for place in places[start:end])
        if end > start and in_names <= (end - start) / 2:
            kept.append((places[(start + end) // 2], word))
    return " ".join(word for _, word in sorted(kept, key=lambda pair: pair[0])) if names else ""
