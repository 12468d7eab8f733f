"""`gamemaster record`: asks for a few sentences and keeps them, for `test-hearing`."""

import argparse
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import soundfile

from gamemaster import folders
from gamemaster.audio.microphone import Microphone
from gamemaster.audio.samples import RATE, Samples
from gamemaster.cli.arguments import add_table_arguments, printer, table_from
from gamemaster.family_tests.folder import HOUSE, Clip, Index, army_text, write_index
from gamemaster.family_tests.prompts import prompts
from gamemaster.family_tests.takes import Takes
from gamemaster.hearing.vad import VoiceActivityDetector
from gamemaster.messages import Message, UserError
from gamemaster.narration.line import Line
from gamemaster.speaking.speaker import Speaker, open_speaker

MOST_SENTENCES = 99
_SILENCES_THAT_END = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, help="a new or empty folder (default: one beside the saves)")
    parser.add_argument("--count", type=int, default=14, metavar="N", help="how many sentences (default: 14)")
    parser.add_argument("--mute", action="store_true", help="print the prompts without speaking them")
    add_table_arguments(parser)


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, soundfile.SoundFileError) as error:
        raise UserError("recordings.cannot_write", path=folder, reason=getattr(error, "strerror", error)) from None


def _ask(clips: Sequence[Clip], takes: Takes, speaker: Speaker, lang: str) -> Iterator[tuple[Clip, Samples]]:
    silences = 0
    for number, clip in enumerate(clips, 1):
        print(f"{number}/{len(clips)}  {clip.text}", flush=True)
        speaker.say([Line(Message("recordings.say").text(lang)), Line(clip.text)])
        take = takes.next()
        silences = silences + 1 if take is None else 0
        if take is not None:
            yield clip, take
        elif silences < _SILENCES_THAT_END:
            print(Message("recordings.skipped").text(lang), flush=True)
        else:
            return


def _keeper(folder: Path, index: Index) -> Callable[[Clip, Samples], None]:
    def keep(clip: Clip, take: Samples) -> None:
        """The index is whole after every clip, so Ctrl-C loses nothing."""
        with _writing(folder):
            soundfile.write(folder / clip.file, take.clip(-1, 1), RATE)
            index.clips.append(clip)
            write_index(folder, index)

    return keep


def run(options: argparse.Namespace) -> int:
    lang, notify = options.lang, printer(options.lang)
    if not 1 <= options.count <= MOST_SENTENCES:
        raise UserError("recordings.bad_count", most=MOST_SENTENCES)
    folder: Path = options.folder or folders.home() / "recordings" / time.strftime("%Y-%m-%d-%H%M%S")
    with _writing(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise UserError("recordings.not_empty", path=folder)
    table = table_from(options)
    clips = prompts(lang, table, options.count)
    index = Index(lang=lang, game=table.game, red=army_text(table, "red"), blue=army_text(table, "blue"))
    with ExitStack() as stack:
        speaker = open_speaker(lang, mute=options.mute, to_file=None, effects=False, voice=None, notify=notify)
        stack.callback(speaker.close)
        takes = Takes(
            stack.enter_context(closing(Microphone(speaker, VoiceActivityDetector, notify))), lambda: speaker.speaking
        )
        with _writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            if options.house:
                shutil.copyfile(options.house, folder / HOUSE)
        print(Message("recordings.notice", path=folder.resolve()).text(lang), flush=True)
        keep = _keeper(folder, index)
        for clip, take in _ask(clips, takes, speaker, lang):
            keep(clip, take)
        if not index.clips:
            raise UserError("recordings.heard_nothing")
        speaker.say([Line(Message("recordings.thanks").text(lang))])
        print(Message("recordings.kept", count=len(index.clips), path=folder.resolve()).text(lang), flush=True)
        speaker.wait()
    return 0
