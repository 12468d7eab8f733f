"""`python -m benchmarks.voices`: ranks the installed voices on the narration of a seeded skirmish.

Whisper small transcribes the narration, and its character error rate stands in for how clear a voice is. Times are
of a warm voice and a sentence that is not in the cache, and are also given as a ratio to the system's voice.
"""

import argparse
import random
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import psutil
import soxr
from rapidfuzz.distance import Levenshtein

from benchmarks.report import hardware
from gamemaster.audio import sound
from gamemaster.audio.samples import RATE, Samples
from gamemaster.cli.arguments import printer
from gamemaster.folders import LANGUAGES
from gamemaster.house.armies import read_table
from gamemaster.models import store
from gamemaster.narration.narrator import Narrator
from gamemaster.rules import game
from gamemaster.rules.commands import Pass, Start
from gamemaster.rules.state import Attempt
from gamemaster.speaking import catalogue
from gamemaster.speaking import synthesiser as synthesiser_module
from gamemaster.speaking.speaker import PAUSE_SECONDS
from gamemaster.speaking.synthesiser import Synthesiser, sentences

# Whisper takes as long over one sentence as over its whole window.
_PACK_SECONDS = 25


@dataclass(frozen=True)
class Result:
    voice: str
    error_rate: float
    first_sound: float
    shot_seconds: float
    megabytes: float


def shots(lang: str) -> Iterator[list[str]]:
    """The sentences of one shot after another."""
    dice, narrator = random.Random(1), Narrator(lang, seed=1)
    while True:
        state, command = game.lay_out(read_table("skirmish", None, None, lang)), Start(side="red")
        while not game.view(state).over:
            outcome = game.play(state, Attempt(command), lambda: dice.randint(1, 6))
            state = outcome.state
            if command.intent == "shoot":
                lines = narrator.tell(outcome.events, game.view(state))
                yield [sentence for line in lines for sentence in sentences(line.text)]
            command = dice.choice([c for c in game.choices(state) if c.intent == "shoot"] or [Pass()])


def _letters(text: str) -> str:
    return "".join(letter for letter in text.casefold().replace("ё", "е") if letter.isalnum())


def _error_rate(whisper: Any, lang: str, spoken: list[tuple[str, Samples]]) -> float:
    packs: list[list[tuple[str, Samples]]] = [[]]
    for text, samples in spoken:
        if sum(len(earlier) for _, earlier in packs[-1]) > _PACK_SECONDS * sound.SPEECH_RATE:
            packs.append([])
        packs[-1].append((text, samples))
    errors = 0
    for pack in packs:
        audio = soxr.resample(np.concatenate([samples for _, samples in pack]), sound.SPEECH_RATE, RATE)
        segments, _ = whisper.transcribe(audio, language=lang, beam_size=1, temperature=0, without_timestamps=True)
        said = _letters("".join(text for text, _ in pack))
        errors += min(len(said), Levenshtein.distance(said, _letters("".join(part.text for part in segments))))
    return errors / sum(len(_letters(text)) for text, _ in spoken)


def measure_voice(synthesiser: Synthesiser, whisper: Any, lang: str, script: list[list[str]]) -> Result:
    synthesiser.speak(script[0][-1])
    waits, lengths, spoken = [], [], []
    for shot in script:
        lengths.append(0.0)
        for number, sentence in enumerate(shot):
            began = time.perf_counter()
            samples = np.concatenate([synthesiser.speak(sentence), sound.silence(PAUSE_SECONDS)])
            if number == 0:
                waits.append(time.perf_counter() - began)
            lengths[-1] += len(samples) / sound.SPEECH_RATE
            spoken.append((sentence, samples))
    megabytes = sum(child.memory_info().rss for child in psutil.Process().children()) / 1e6
    synthesiser.close()
    error_rate = _error_rate(whisper, lang, spoken)
    return Result(synthesiser.voice.name, error_rate, statistics.median(waits), statistics.median(lengths), megabytes)


def _print(results: list[Result]) -> None:
    system = next((result.first_sound for result in results if result.voice == "system"), None)
    print("| voice | character errors | first sound | against system | usual shot | memory |\n" + "|---" * 6 + "|")
    for each in sorted(results, key=lambda result: result.error_rate):
        ratio = f"{each.first_sound / system:.1f}" if system else "-"
        print(
            f"| {each.voice} | {each.error_rate:.1%} | {each.first_sound:.2f} s | {ratio} "
            f"| {each.shot_seconds:.1f} s | {each.megabytes:.0f} MB |",
            flush=True,
        )


def main() -> None:
    from faster_whisper import WhisperModel

    parser = argparse.ArgumentParser(prog="python -m benchmarks.voices", description=__doc__)
    parser.add_argument("--lang", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    parser.add_argument("--shots", type=int, default=12, help="how many shots each voice tells")
    options = parser.parse_args()
    synthesiser_module.PATIENCE_SECONDS = 60  # a slow voice is a figure here, not a fault
    print(hardware())
    whisper = WhisperModel(str(store.fetch("whisper-small", printer("en"))), compute_type="int8")
    for lang in options.lang:
        script = [shot for shot, _ in zip(shots(lang), range(options.shots), strict=False)]
        characters = sum(len(_letters(sentence)) for shot in script for sentence in shot)
        print(f"\n## {lang}: {len(script)} shots, {characters} characters, synthetic speech\n")
        installed = [(voice, location) for voice in catalogue.voices(lang) if (location := voice.locate()) is not None]
        _print([measure_voice(Synthesiser(*each), whisper, lang, script) for each in installed])


if __name__ == "__main__":
    main()
