"""A game in a child process that lives in the virtual room."""

import json
import subprocess
import sys
import threading
from pathlib import Path

import psutil

from tests.virtual_room import wait_until

# More than the longest wait for the rest of a command.
_QUIET_SECONDS = 4


def has_ended(process: psutil.Process) -> bool:
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class LiveGame:
    def __init__(self, room, *arguments):
        self.events, self.notices = [], []
        self._seen = 0
        self.process = subprocess.Popen(
            [sys.executable, str(Path(__file__).with_name("watched_play.py")), "--json", *map(str, arguments)],
            env=room.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        for stream, keep in (
            (self.process.stdout, lambda line: self.events.append(json.loads(line))),
            (self.process.stderr, lambda line: self.notices.append(line.strip())),
        ):
            threading.Thread(target=self._read, args=(stream, keep), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        print(*self.events, *self.notices, sep="\n")  # pytest shows it after a failure

    def until(self, *wanted, seconds=300):
        """The events from where the last call stopped, up to the next of one of these kinds."""

        def ends():
            assert self.process.poll() is None, "the game has ended"
            return [end for end, event in enumerate(self.events, 1) if end > self._seen and event["event"] in wanted]

        wait_until(ends, " or ".join(wanted), seconds)
        start, self._seen = self._seen, ends()[0]
        return self.events[start : self._seen]

    def listen_out(self, seconds=_QUIET_SECONDS):
        """Waits until the game has dealt with all that has sounded, and has heard enough quiet to wait for no more."""
        enough = len(self.kinds("caught up")) + seconds
        wait_until(lambda: len(self.kinds("caught up")) >= enough, "the game to catch up", 300)

    @property
    def is_speaking(self):
        activities = [event["event"] for event in self.events if event["event"].startswith("now ")]
        return activities[-1:] != ["now listening"]

    def kinds(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def texts(self, kind):
        return [event["text"] for event in self.kinds(kind)]

    @staticmethod
    def _read(stream, keep):
        with stream:
            for line in stream:
                keep(line)
