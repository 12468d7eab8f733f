"""`gamemaster play --json`, which also tells when a line starts and what the microphone is up to."""

import argparse
import gc
import signal
import sys

from gamemaster.audio.microphone import Microphone
from gamemaster.audio.samples import RATE
from gamemaster.cli import play
from gamemaster.session.json_lines import JsonLines
from gamemaster.session.ports import Observer


class Watcher(Observer):
    def __init__(self):
        self._microphone = None
        self._trusted = False

    def line_started(self, line):
        JsonLines().write({"event": "started", "text": line.text})

    def activity(self, activity):
        JsonLines().write({"event": f"now {activity}"})

    def level(self, loudness):
        self._microphone = self._microphone or next(each for each in gc.get_objects() if type(each) is Microphone)
        if self._trusted != self._microphone.hears_over_narrator:
            self._trusted = not self._trusted
            JsonLines().write({"event": "trusted" if self._trusted else "distrusted"})


def counted(blocks):
    """Tells each second of sound that the game has finished with, but only when none is waiting behind it."""

    def counting(microphone):
        samples = 0
        for block in blocks(microphone):
            yield block
            samples += len(block)
            if samples >= RATE and not microphone._ready:
                samples = 0
                JsonLines().write({"event": "caught up"})

    return counting


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it as ignored
    Microphone.blocks = counted(Microphone.blocks)
    parser = argparse.ArgumentParser()
    parser.add_argument("--lang")
    play.add_arguments(parser)
    sys.exit(play.run(parser.parse_args(), [Watcher()]))
