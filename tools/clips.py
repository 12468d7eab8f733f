"""Makes synthetic recordings: `python -m tools.clips --help`."""

import argparse
import sys
import tomllib
from collections.abc import Iterable
from pathlib import Path

import av
import numpy as np
import soundfile

from gamemaster.audio.samples import RATE, Samples
from gamemaster.family_tests.folder import read_folder
from tools import rooms, voices

MARGIN_SECONDS = 0.3
GAP_SECONDS = 1.6


def write(path: Path, sound: Samples) -> None:
    """Opus at 3 kB a second of speech for .opus and .ogg; otherwise what the file's name asks for."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix not in (".opus", ".ogg"):
        soundfile.write(path, sound, RATE)
        return
    with av.open(str(path), "w", format="ogg", options={"fflags": "+bitexact"}) as container:
        stream = container.add_stream("libopus", rate=RATE, layout="mono")
        stream.bit_rate = 24_000
        frame = av.AudioFrame.from_ndarray(sound[np.newaxis], format="flt", layout="mono")
        frame.sample_rate, frame.pts = RATE, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])


def joined(sentences: Iterable[Samples], gap: float = GAP_SECONDS) -> Samples:
    parts = [part for sentence in sentences for part in (rooms.silence(gap), sentence)]
    return np.concatenate([rooms.silence(MARGIN_SECONDS), *parts[1:], rooms.silence(MARGIN_SECONDS)])


def record_script(path: Path) -> None:
    """Speaks a script's [speaker, sentence] pairs into NAME.opus, or with `clip_each` into NAME/1.opus and so on."""
    script = tomllib.loads(path.read_text("utf-8"))
    cast = script["voices"]
    if barred := [voice for voice in cast.values() if not voices.may_commit(voice)]:
        raise ValueError(f"the licence of {', '.join(barred)} does not let its clips into the project")
    sentences = [voices.speak(sentence, script["lang"], cast[speaker]) for speaker, sentence in script["say"]]
    if script.get("clip_each"):
        for number, sentence in enumerate(sentences, 1):
            write(path.with_suffix("") / f"{number}.opus", joined([sentence]))
    else:
        write(path.with_suffix(".opus"), joined(sentences))


def record_folder(folder: Path, voice: str | None) -> None:
    """Speaks the sentences that a family's folder lists, in place of its recordings."""
    index, _ = read_folder(folder, "en")
    if not index.synthetic:
        raise ValueError(f"{folder} holds people's voices, which would be overwritten")
    for clip in index.clips:
        write(folder / clip.file, joined([voices.speak(clip.text, index.lang, voice)]))


def _say(options: argparse.Namespace) -> None:
    sound = joined((voices.speak(text, options.lang, options.voice) for text in options.sentences), options.gap)
    if options.room is not None:
        sound = rooms.in_room(sound, options.room, options.seed, options.noise)
    write(options.output, sound)
    if options.voice and not voices.may_commit(options.voice):
        print(f"Do not commit this clip: the licence of {options.voice} does not allow it.", file=sys.stderr)


def _scripts(options: argparse.Namespace) -> None:
    for path in options.scripts:
        record_script(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Makes synthetic recordings.")
    commands = parser.add_subparsers(required=True)
    say = commands.add_parser("say", help="speak sentences into one file")
    say.add_argument("lang", choices=voices.DEFAULT)
    say.add_argument("output", type=Path, help=".opus, .ogg, .wav or .flac")
    say.add_argument("sentences", nargs="+")
    say.add_argument("--voice", help="such as mbrola:woman, rhvoice:anna@1.1 or kokoro:am_michael")
    say.add_argument("--gap", type=float, default=GAP_SECONDS, help="seconds between sentences")
    say.add_argument("--room", type=float, metavar="SNR_DB", help="from across a noisy room")
    say.add_argument("--noise", choices=rooms.NOISES)
    say.add_argument("--seed", type=int, default=0, help="which room")
    say.set_defaults(run=_say)
    script = commands.add_parser("script", help="record the scripts of the demo or of tests again")
    script.add_argument("scripts", type=Path, nargs="+")
    script.set_defaults(run=_scripts)
    folder = commands.add_parser("folder", help="record a synthetic folder for test-hearing again")
    folder.add_argument("folder", type=Path)
    folder.add_argument("--voice")
    folder.set_defaults(run=lambda options: record_folder(options.folder, options.voice))
    options = parser.parse_args()
    try:
        options.run(options)
    except ValueError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
